import type { UserActor } from "@/lib/platform/context/actor";
import type { CommandContext, RootContext } from "@/lib/platform/context/app-context";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { formatMoney } from "@/lib/shared/money/money";
import { SUCCESS, toFieldFailure, type Result } from "@/lib/shared/result";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { executeAccountCommand } from "../accounts/execute-account-command";
import { accountOpenedEvent, chargeEditedEvent } from "../events";
import { syncPlanStatus } from "../plans/sync-plan-status";
import { refreshAllocations } from "../state/refresh-allocations";
import { CHARGE_NOT_FOUND_ERROR, findCharge, type ChargeDetails } from "./charge-repository";
import { buildFormSourceKey, IMPORT_SOURCE_PREFIX } from "./source-keys";
import { hasVoidPermission } from "./void-permission";

interface ChargeTerms {
  dueDate: string | null;
  /** The amount that is still expected from insurers. */
  insuranceClaimMinor: number;
}

function hasSameTerms(left: ChargeTerms, right: ChargeTerms): boolean {
  return left.dueDate === right.dueDate && left.insuranceClaimMinor === right.insuranceClaimMinor;
}

function validateTerms(
  charge: ChargeDetails,
  { dueDate, insuranceClaimMinor }: ChargeTerms,
  { today, currency }: { today: string; currency: string },
): Result {
  if (dueDate !== charge.dueDate && (dueDate === null || dueDate < charge.serviceDate))
    return toFieldFailure("dueDate", "Enter a due date on or after the service date.");
  const changeMinor = insuranceClaimMinor - charge.insuranceClaimMinor;
  if (changeMinor !== 0 && !charge.isEstimateEditable)
    return toFieldFailure("insurance", "Insurance has settled this claim. Void its posting first.");
  const maxClaimMinor = charge.insuranceClaimMinor + charge.amountMinor - charge.insuranceMinor;
  if (insuranceClaimMinor > maxClaimMinor)
    return toFieldFailure(
      "insurance",
      `Expect no more than ${formatMoney(maxClaimMinor, currency)} from insurance.`,
    );
  if (changeMinor < 0 && dueDate !== null && dueDate < today)
    return toFieldFailure(
      "dueDate",
      "The customer's share would rise and be overdue at once. Enter a due date from today on.",
    );
  return SUCCESS;
}

/** `version` is the `ChargeDetails.version` that the form showed. */
export function updateCharge(
  rootContext: RootContext<UserActor>,
  accountId: string,
  { chargeId, version, ...terms }: ChargeTerms & { chargeId: string; version: string },
): Promise<Result> {
  return executeAccountCommand(
    rootContext,
    accountId,
    async (context, { business: { timeZone, currency } }) => {
      const charge = await findCharge(context, accountId, chargeId);
      if (!charge) return CHARGE_NOT_FOUND_ERROR;
      if (hasSameTerms(charge, terms)) return SUCCESS;
      const today = getLocalDate(context.now, timeZone);
      const validation = validateTerms(charge, terms, { today, currency });
      if (!validation.ok) return validation;
      const { dueDate, insuranceClaimMinor: claimMinor } = terms;
      const changeMinor = claimMinor - charge.insuranceClaimMinor;
      // A higher estimate removes the amount from the bill and the plan, as a void does.
      if (changeMinor > 0 && !hasVoidPermission(context.actor, charge.entry, context.now))
        return toFieldFailure(
          "insurance",
          "Only an owner can expect more from insurance on a charge that is a day old or was imported.",
        );
      const defersShortfalls = charge.hasInsurancePostings && dueDate !== charge.dueDate;
      await context.db.charge.update({
        where: { id: chargeId },
        data: {
          dueDate,
          insuranceMinor: charge.insuranceMinor + changeMinor,
          ...(defersShortfalls && { minShortfallDueDate: dueDate }),
        },
      });
      await emitEvent(context, chargeEditedEvent, {
        subject: accountId,
        payload: {
          chargeId,
          description: charge.description,
          ...(dueDate !== charge.dueDate && { dueDate: { from: charge.dueDate, to: dueDate } }),
          ...(changeMinor !== 0 && {
            insuranceMinor: { from: charge.insuranceClaimMinor, to: claimMinor },
          }),
        },
      });
      await syncPlanStatus(context, accountId);
      return SUCCESS;
    },
    {
      expected: version,
      async readCurrent(context) {
        const charge = await findCharge(context, accountId, chargeId);
        // A repeated submission changes nothing, so it is no conflict.
        return charge && !hasSameTerms(charge, terms) ? charge.version : null;
      },
    },
  );
}

/** Sets the `dueDate` of the account's opening and imported charges. Requires the account's lock. */
export async function setOpeningDueDate(
  context: CommandContext,
  accountId: string,
  dueDate: string,
): Promise<void> {
  const { db } = context;
  const opened = await db.domainEvent.findFirst({
    where: { subject: accountId, type: accountOpenedEvent.name },
  });
  const formId = opened && accountOpenedEvent.payload.parse(opened.payload).formId;
  const sourceFilters = [
    { sourceKey: { startsWith: IMPORT_SOURCE_PREFIX } },
    ...(formId ? [{ sourceKey: buildFormSourceKey(accountId, formId) }] : []),
  ];
  const charges = await db.charge.findMany({
    where: { accountId, entry: { OR: sourceFilters } },
    include: { entry: true },
  });
  for (const { id, entry, dueDate: from } of charges) {
    if (from === dueDate) continue;
    await db.charge.update({ where: { id }, data: { dueDate } });
    await emitEvent(context, chargeEditedEvent, {
      subject: accountId,
      payload: { chargeId: id, description: entry.description, dueDate: { from, to: dueDate } },
    });
  }
  await refreshAllocations(db, [accountId]);
}
