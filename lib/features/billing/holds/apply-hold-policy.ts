// The stored effects of placing or lifting a hold.
import type { CommandContext } from "@/lib/platform/context/app-context";
import { Prisma } from "@/lib/platform/db/generated/client";
import type { HoldKind } from "@/lib/platform/db/generated/enums";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { addDays, getLocalDate } from "@/lib/shared/time/calendar-date";
import { autopayPausedEvent } from "../events";
import { scheduleImmediateAutopayRuns } from "../plans/schedule-autopay";
import { stopAutopay } from "../plans/stop-autopay";
import type { AllocationSummary } from "../state/allocation";
import { CACHED_ALLOCATION_SQL, resolveAllocations } from "../state/allocation-cache";
import { combineHoldPolicies, HOLD_POLICIES } from "./hold-policy";

export const AUTOPAY_RESUME_NOTICE_DAYS = 10;

export const AUTOPAY_PAUSE_MESSAGE = `Nothing is taken while your account is on hold. After that, we will email you ${AUTOPAY_RESUME_NOTICE_DAYS} days before the next charge.`;

/** Call it after inserting holds of `placedKinds`, under the account's lock. */
export async function applyPlacedHolds(
  context: CommandContext,
  accountId: string,
  placedKinds: HoldKind[],
): Promise<void> {
  const { db } = context;
  const policy = combineHoldPolicies(placedKinds);
  if (policy.autopay === "end") await stopAutopay(context, accountId, "hold");
  if (policy.autopay !== "pause") return;
  const autopay = await db.autopay.findFirst({
    where: { accountId, state: { not: "stopped" } },
    include: {
      account: {
        select: {
          holds: { where: { liftedAt: null } },
          paymentPlans: { where: { status: "live" } },
        },
      },
    },
  });
  if (!autopay) return;
  // Clearing `notice` here, not in the daily run, also covers a hold lifted between two runs.
  await db.autopay.update({
    where: { accountId },
    data: { notice: Prisma.DbNull, wasPaused: true },
  });

  const { holds, paymentPlans } = autopay.account;
  const isEnabled =
    autopay.state === "on" && paymentPlans.some(({ id }) => id === autopay.paymentPlanId);
  if (!isEnabled) return;
  const countEmailingHolds = (kinds: HoldKind[]): number =>
    kinds.filter((kind) => HOLD_POLICIES[kind].emailsAutopayPause).length;
  const wasEmailed =
    countEmailingHolds(holds.map(({ kind }) => kind)) > countEmailingHolds(placedKinds);
  const payload = { notifiesCustomer: policy.emailsAutopayPause && !wasEmailed };
  await emitEvent(context, autopayPausedEvent, { subject: accountId, payload });
}

/** Leaves time to pay after a hold, even if the business's grace period is shorter. */
const MIN_RESTARTED_GRACE_DAYS = 7;

/**
 * Stores the end of the new grace period, so a later change of `graceDays` cannot shorten it.
 * Payments fill installments in order, so on a plan in arrears the period also covers the
 * installments that fall due within it.
 */
async function restartGracePeriods(
  { db, now }: CommandContext,
  accountIds: string[],
): Promise<void> {
  const { graceDays, timeZone } = await readSettings(db);
  const today = getLocalDate(now, timeZone);
  const graceEndsOn = addDays(today, Math.max(graceDays, MIN_RESTARTED_GRACE_DAYS));
  const rows = await db.$queryRaw<{ id: string; allocation: AllocationSummary | null }[]>`
    SELECT a.id, ${CACHED_ALLOCATION_SQL} AS allocation
    FROM "Account" a JOIN "PaymentPlan" p ON p."accountId" = a.id AND p.status = 'live'
    WHERE a.id = ANY(${accountIds})`;
  const arrearsPlanIds = (await resolveAllocations(db, rows)).flatMap(({ allocation: { plan } }) =>
    plan?.installments.some(({ dueDate, remainingMinor }) => dueDate <= today && remainingMinor > 0)
      ? [plan.id]
      : [],
  );
  await db.$executeRaw`
    WITH plans AS (
      UPDATE "PaymentPlan" SET "graceRestartedAt" = ${new Date(now)}
      WHERE status = 'live' AND "accountId" = ANY(${accountIds}) RETURNING id)
    UPDATE "Installment" SET "graceEndsOn" = ${graceEndsOn}
    WHERE "paymentPlanId" IN (SELECT id FROM plans) AND ("dueDate" <= ${today}
      OR ("paymentPlanId" = ANY(${arrearsPlanIds}) AND "dueDate" < ${graceEndsOn}))`;
}

/** Call it after lifting a hold of `kind` from each of `accountIds`. */
export async function applyLiftedHolds(
  context: CommandContext,
  accountIds: string[],
  kind: HoldKind,
): Promise<void> {
  const policy = HOLD_POLICIES[kind];
  if (policy.stopsPlanDeadlines) await restartGracePeriods(context, accountIds);
  if (policy.autopay === "pause") await scheduleImmediateAutopayRuns(context, accountIds);
}
