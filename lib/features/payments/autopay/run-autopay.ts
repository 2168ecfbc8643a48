import {
  autopayRunJob,
  findActivePaymentPlan,
  formatHolderName,
  getAccountWithSettings,
  getHoldPolicy,
  getAccountState,
  lockAccount,
  scheduleAutopayRun,
  stopAutopay,
  type AccountWithSettings,
} from "@/lib/features/billing";
import { AUTOPAY_CHANNEL } from "@/lib/features/cases";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import { getActorKey, SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import type { CommandContext } from "@/lib/platform/context/app-context";
import { isImportPublishing } from "@/lib/platform/db/import-visibility";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { defineJobHandler, type JobHandler } from "@/lib/platform/jobs/job";
import {
  executeUnattendedWrite,
  type UnattendedWrite,
} from "@/lib/runtime/journal/execute-unattended-write";
import type { RuntimeServices } from "@/lib/runtime/runtime-services";
import { formatMoney } from "@/lib/shared/money/money";
import { toSuccess } from "@/lib/shared/result";
import { addDays, getLocalDate, getStartOfDay } from "@/lib/shared/time/calendar-date";
import { HOUR_MS, MINUTE_MS } from "@/lib/shared/time/units";
import { autopayAnnouncedEvent } from "../events";
import { isAutopayNoticeUnsent } from "../notifications/autopay-notifications";
import { findUnknownPaymentCaseReference, listUnconfirmedFailedPayments } from "../payment-queries";
import { createSystemContext } from "../payment-services";
import { AutopayConsent, freezeStripeRequest, getChargeBaseFields } from "../stripe/stripe-request";
import { calculateAutopayStep, parseAutopayNotice, type AutopayNotice } from "./autopay-step";
import type { Autopay } from "./update-autopay";

/** 10:00 in the business's time zone, so that staff are available if a charge fails. */
const RUN_TIME_OF_DAY_MS = 10 * HOUR_MS;

function buildAutopayCharge(
  accountWithSettings: AccountWithSettings,
  autopay: Autopay,
  { amountMinor, dueDate }: AutopayNotice,
): UnattendedWrite {
  const { account, business } = accountWithSettings;
  const { customerId, paymentMethodId, card } = autopay;
  const { userId, email } = AutopayConsent.parse(autopay.consent);
  const request = {
    ...getChargeBaseFields(accountWithSettings),
    kind: "autopay" as const,
    amountMinor,
    email,
    customerId,
    paymentMethodId,
    target: { plan: { id: autopay.paymentPlanId, amountMinor }, chargeIds: [] },
  };
  return {
    // `autopay.charges` increments only when a charge ends, so a repeated job charges once.
    approvalKey: `autopay:${autopay.paymentPlanId}:${dueDate}:${autopay.charges}`,
    toolId: "autopay",
    title: "Automatic payment",
    // The consenting user is the actor, which lets them view a resulting case.
    actor: getActorKey({ kind: "user", id: userId }),
    sessionId: `autopay:${account.id}`,
    channel: AUTOPAY_CHANNEL,
    customer: { name: formatHolderName(account), email, phone: account.phone },
    write: freezeStripeRequest(request, {
      amount: formatMoney(amountMinor, business.currency),
      due: dueDate,
      card,
    }),
  };
}

/** Runs today's step, schedules the next run, and returns the charge if one is due. */
async function executeAutopayStep(
  context: CommandContext,
  accountId: string,
  dueAt: number,
): Promise<UnattendedWrite | null> {
  const { db, now } = context;
  await lockAccount(db, accountId);
  const autopay = await db.autopay.findUnique({ where: { accountId } });
  if (autopay?.state !== "on" || autopay.nextRunAt?.getTime() !== dueAt) return null;
  // A later step of the import may add a hold to this account.
  if (await isImportPublishing(db)) {
    await scheduleAutopayRun(db, accountId, now + MINUTE_MS);
    return null;
  }
  const accountWithSettings = await getAccountWithSettings(db, accountId);
  const { timeZone, currency } = accountWithSettings.business;
  const today = getLocalDate(now, timeZone);
  const scheduleRunOn = (date: string): Promise<void> =>
    scheduleAutopayRun(db, accountId, getStartOfDay(date, timeZone) + RUN_TIME_OF_DAY_MS);

  const plan = await findActivePaymentPlan(db, accountId);
  const installments =
    plan?.id === autopay.paymentPlanId
      ? (getAccountState(accountWithSettings.account, today).plan?.installments ?? [])
      : [];
  const step = calculateAutopayStep(
    installments,
    {
      currency,
      delayDays: autopay.delayDays,
      notice: parseAutopayNotice(autopay),
      isUnsent: await isAutopayNoticeUnsent(db, accountId),
      wasPaused: autopay.wasPaused,
    },
    today,
  );
  const hasUnknownPayment = (await findUnknownPaymentCaseReference(db, accountId)) !== null;
  const holdEffect = getHoldPolicy(accountWithSettings.account, { hasUnknownPayment }).autopay;
  // A dispute of every remaining installment leaves nothing to charge, but only pauses autopay.
  const isFinished =
    step.kind === "finished" && installments.every(({ disputedMinor }) => disputedMinor === 0);
  if (isFinished || holdEffect === "end") {
    const reason = isFinished ? "plan_ended" : "hold";
    await stopAutopay(context, accountId, reason);
    return null;
  }
  if (!("notice" in step) || holdEffect !== "continue") {
    await scheduleRunOn(step.kind === "wait" ? step.until : addDays(today, 1));
    return null;
  }
  const { notice } = step;
  if (step.kind === "announce") {
    await db.autopay.update({ where: { accountId }, data: { notice } });
    await emitEvent(context, autopayAnnouncedEvent, { subject: accountId, payload: notice });
    await scheduleRunOn(notice.chargeOn);
    return null;
  }
  // Scheduled before the charge, so that a crash delays it by at most one day.
  await scheduleRunOn(addDays(today, 1));
  return buildAutopayCharge(accountWithSettings, autopay, notice);
}

/** Fences each charge that only staff marked as failed. Returns true if any exists, which defers the charge. */
async function verifyUnconfirmedFailures(
  services: RuntimeServices,
  accountId: string,
): Promise<boolean> {
  const { db, clock } = services;
  const payments = await listUnconfirmedFailedPayments(
    createSystemContext({ db, clock }),
    accountId,
    "charges",
  );
  for (const { id } of payments) await services.caseGateway.fence(services, id);
  return payments.length > 0;
}

/** One job per account, so memory use is independent of the account count. */
export function createAutopayHandler(services: RuntimeServices): JobHandler {
  return defineJobHandler(autopayRunJob, async ({ accountId, dueAt }, { db, now }) => {
    const result = await executeCommand({ db, now, actor: SYSTEM_ACTOR }, async (context) =>
      toSuccess(await executeAutopayStep(context, accountId, dueAt)),
    );
    if (result.ok && result.data && !(await verifyUnconfirmedFailures(services, accountId)))
      await executeUnattendedWrite(services, result.data);
  });
}
