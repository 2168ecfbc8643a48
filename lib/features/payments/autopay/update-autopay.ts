import {
  getAccountWithSettings,
  getHoldPolicy,
  lockAccount,
  scheduleAutopayRun,
  stopAutopay,
} from "@/lib/features/billing";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { CommandContext, RootContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import { Prisma, type Autopay, type Payment } from "@/lib/platform/db/generated/client";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { SUCCESS, type Result } from "@/lib/shared/result";
import { addDays, getLocalDate } from "@/lib/shared/time/calendar-date";
import {
  autopayDateChangedEvent,
  autopayDeclinedEvent,
  autopayNoticeRejectedEvent,
  autopayStartedEvent,
} from "../events";
import type { PaymentUpdate, SavedCard } from "../payment-update";
import { AutopayConsent, parseStripeRequest } from "../stripe/stripe-request";
import { AUTOPAY_RETRY_DAYS, MAX_AUTOPAY_DECLINES, parseAutopayNotice } from "./autopay-step";

export type { Autopay };

/** Stores a first or a replacement `card`, unless autopay or its plan ended after `consent.at`. */
async function enableAutopay(
  context: CommandContext,
  accountId: string,
  consent: AutopayConsent,
  card: SavedCard,
): Promise<void> {
  const { db, now } = context;
  const { agreementId: paymentPlanId, delayDays } = consent;
  const laterStopCount = await db.domainEvent.count({
    where: { subject: accountId, type: "autopay.stopped", at: { gt: new Date(consent.at) } },
  });
  if (laterStopCount > 0) return;
  if (!(await db.paymentPlan.count({ where: { id: paymentPlanId, status: "live" } }))) return;
  const holdEffect = getHoldPolicy((await getAccountWithSettings(db, accountId)).account).autopay;
  if (holdEffect === "end") return;
  const data = {
    ...card,
    ...(holdEffect === "pause" && { wasPaused: true }),
    paymentPlanId,
    consent,
    delayDays,
    state: "on",
    declines: 0,
    notice: Prisma.DbNull,
  } as const;
  await db.autopay.upsert({ where: { accountId }, create: { accountId, ...data }, update: data });
  await emitEvent(
    { ...context, actor: { kind: "user", id: consent.userId } },
    autopayStartedEvent,
    { subject: accountId, payload: { card: card.card, consent: consent.words } },
  );
  await scheduleAutopayRun(db, accountId, now);
}

async function handleAutopayDecline(
  context: CommandContext,
  autopay: Autopay,
  mayRetry: boolean,
): Promise<void> {
  const { db, now } = context;
  const { accountId } = autopay;
  const declines = autopay.declines + 1;
  const retryOn =
    mayRetry && declines < MAX_AUTOPAY_DECLINES
      ? addDays(getLocalDate(now, (await readSettings(db)).timeZone), AUTOPAY_RETRY_DAYS)
      : null;
  const notice = parseAutopayNotice(autopay);
  await db.autopay.update({
    where: { accountId },
    data:
      retryOn === null
        ? { declines, state: "needs_card", nextRunAt: null }
        : { declines, ...(notice && { notice: { ...notice, chargeOn: retryOn } }) },
  });
  await emitEvent(context, autopayDeclinedEvent, { subject: accountId, payload: { retryOn } });
}

/** A refunded or disputed amount is owed again, but must not be charged again without consent. */
async function getAutopayStopCause(
  db: DbClient,
  { kind, accountId }: Payment,
): Promise<"chargeback" | "refund" | "plan_ended" | null> {
  if (kind === "dispute") return "chargeback";
  if (kind === "refund") return "refund";
  return (await db.paymentPlan.count({ where: { accountId, status: "live" } }))
    ? null
    : "plan_ended";
}

function isTerminal({ state }: Payment): boolean {
  return state === "moved" || state === "failed";
}

/** Applies a payment's transition from `before` to `after`. The caller holds the account lock. */
export async function syncAutopayWithPayment(
  context: CommandContext,
  before: Payment,
  after: Payment,
  { savedCard, mayRetry = false }: PaymentUpdate,
): Promise<void> {
  const { db } = context;
  const { accountId } = after;
  const request = parseStripeRequest(after);
  if (request?.kind === "checkout" && request.consent && savedCard)
    return enableAutopay(context, accountId, request.consent, savedCard);
  if (after.state === "moved" && before.state !== "moved") {
    const cause = await getAutopayStopCause(db, after);
    if (cause !== null) await stopAutopay(context, accountId, cause);
  }
  // A staff decision can make a charge terminal, but only Stripe sets `failure`.
  const isDeclined = before.failure === null && after.failure !== null;
  if (request?.kind !== "autopay" || !isTerminal(after) || (isTerminal(before) && !isDeclined))
    return;

  // A pause that began while this charge was in flight cleared `notice`, and applies to the next one.
  if (after.state === "moved")
    await db.autopay.updateMany({
      where: { accountId, notice: { not: Prisma.DbNull } },
      data: { wasPaused: false },
    });
  const autopay = await db.autopay.update({
    where: { accountId },
    data: {
      charges: { increment: isTerminal(before) ? 0 : 1 },
      ...(after.state === "moved" && { declines: 0, notice: Prisma.DbNull }),
    },
  });
  const isSameCard = autopay.state === "on" && autopay.paymentMethodId === request.paymentMethodId;
  if (isDeclined && isSameCard) await handleAutopayDecline(context, autopay, mayRetry);
}

/** Clears `notice`, so that the next charge is announced again. Returns false if autopay is not on. */
export async function updateAutopayDelay(
  context: CommandContext,
  accountId: string,
  delayDays: number,
): Promise<boolean> {
  const { db, now } = context;
  await lockAccount(db, accountId);
  const { count } = await db.autopay.updateMany({
    where: { accountId, state: "on" },
    data: { delayDays, notice: Prisma.DbNull },
  });
  if (count === 0) return false;
  await emitEvent(context, autopayDateChangedEvent, { subject: accountId, payload: { delayDays } });
  await scheduleAutopayRun(db, accountId, now);
  return true;
}

/** No charge is made without a notice, so autopay stops if its notices go to `rejectedAddress`. */
export function stopUndeliverableAutopay(
  rootContext: RootContext,
  accountId: string,
  rejectedAddress: string,
): Promise<Result> {
  return executeCommand(
    rootContext,
    async (context) => {
      const autopay = await context.db.autopay.findUnique({ where: { accountId } });
      if (
        autopay?.state === "on" &&
        AutopayConsent.parse(autopay.consent).email === rejectedAddress
      ) {
        await stopAutopay(context, accountId, "notice_rejected");
        await emitEvent(context, autopayNoticeRejectedEvent, { subject: accountId, payload: {} });
      }
      return SUCCESS;
    },
    { lock: ({ db }) => lockAccount(db, accountId) },
  );
}
