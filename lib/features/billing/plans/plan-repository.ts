import { randomUUID } from "node:crypto";
import { z } from "zod";
import { getActorKey, type Actor } from "@/lib/platform/context/actor";
import type { CommandContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import type { PaymentPlan } from "@/lib/platform/db/generated/client";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { generateReference } from "@/lib/shared/text/reference";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { formatShortDate } from "@/lib/shared/time/format-time";
import { getAccountWithSettings } from "../accounts/account-snapshot";
import { PLAN_END_EVENTS, planRecordedEvent } from "../events";
import { getAccountRecords } from "../state/account-records";
import { allocateLedger } from "../state/allocate-ledger";
import { saveAllocations } from "../state/allocation-cache";
import { PlanTerms } from "./plan-terms";
import { stopAutopay } from "./stop-autopay";

/** Proof of consent. Only a plan that staff recorded has `recordedBy`, `note` and `nonce`. */
const PlanEvidence = z
  .object({
    actor: z.string(),
    sessionId: z.string(),
    recordedBy: z.string(),
    note: z.string(),
    nonce: z.string(),
  })
  .partial();
type PlanEvidence = z.infer<typeof PlanEvidence>;

export type StoredPaymentPlan = Omit<PaymentPlan, "terms" | "evidence"> & {
  terms: PlanTerms;
  evidence: PlanEvidence;
};

export function parsePaymentPlan(row: PaymentPlan): StoredPaymentPlan {
  return { ...row, terms: PlanTerms.parse(row.terms), evidence: PlanEvidence.parse(row.evidence) };
}

export function getPaymentPlanPath(reference: string): string {
  return `/billing/plans/${reference}`;
}

/** Newest first. */
export async function listPaymentPlans(
  db: DbClient,
  accountId: string,
): Promise<StoredPaymentPlan[]> {
  const rows = await db.paymentPlan.findMany({
    where: { accountId },
    orderBy: { createdAt: "desc" },
  });
  return rows.map(parsePaymentPlan);
}

/** A unique index allows at most one live plan per account. */
export async function findActivePaymentPlan(
  db: DbClient,
  accountId: string,
): Promise<StoredPaymentPlan | undefined> {
  return (await listPaymentPlans(db, accountId)).find(({ status }) => status === "live");
}

/** Returns the new plan's reference. Requires the account's lock, and that it has no live plan. */
export async function createPaymentPlan(
  context: CommandContext<Actor>,
  plan: {
    accountId: string;
    terms: PlanTerms;
    channel: string;
    agreedOn: string;
    evidence?: PlanEvidence;
  },
): Promise<string> {
  const { db, actor, now } = context;
  const { accountId, terms, channel, agreedOn } = plan;
  const records = await getAccountRecords(db, accountId);
  const { charges } = allocateLedger(records);
  const chargeIds = charges.filter(({ openMinor }) => openMinor > 0).map(({ id }) => id);
  const [id, reference] = [randomUUID(), generateReference("AGR")];
  const evidence = { ...plan.evidence, actor: getActorKey(actor), sessionId: actor.sessionId };
  // One statement for both tables and the cached row saves round trips during a call.
  const cachedRows = await db.$queryRaw<{ summary: unknown }[]>`
    WITH plan AS (
      INSERT INTO "PaymentPlan" (id, reference, "accountId", "totalMinor", terms, channel, evidence, "createdAt",
        "agreedOn", "chargeIds")
      VALUES (${id}, ${reference}, ${accountId}, ${terms.totalMinor}, ${JSON.stringify(terms)}::json,
        ${channel}, ${JSON.stringify(evidence)}::jsonb, ${new Date(now)}::timestamp, ${agreedOn}, ${chargeIds})
      RETURNING id, terms),
    installments AS (
      INSERT INTO "Installment" ("paymentPlanId", number, "dueDate", "amountMinor")
      SELECT id, number, payment->>'dueDate', (payment->>'amountMinor')::int
      FROM plan, json_array_elements(terms->'schedule') WITH ORDINALITY AS schedule (payment, number))
    SELECT summary FROM "AllocationCache" WHERE "accountId" = ${accountId}`;
  const installments = terms.schedule.map((each, index) => ({ ...each, number: index + 1 }));
  records.plan = {
    ...{ id, reference, chargeIds, agreedOn, installments },
    createdAt: new Date(now),
    creditedMinor: 0,
  };
  await saveAllocations(db, new Map([[accountId, allocateLedger(records)]]), cachedRows);
  const payload = { accountId, payments: terms.schedule.length, channel };
  await emitEvent(context, planRecordedEvent, { subject: reference, payload });
  return reference;
}

/** `ended` has a staff `note`, or none when a new plan replaces the live one. */
type PlanEnd =
  | { status: "completed" }
  | { status: "ended"; note?: string }
  | { status: "broken"; missedDueDate: string };

/**
 * Stops the autopay of a plan that was not completed, and gives its undated charges a due date.
 * Returns false if the account has no live plan. Requires the account's lock.
 */
export async function endPaymentPlan(
  context: CommandContext,
  accountId: string,
  end: PlanEnd,
): Promise<boolean> {
  const { db, now } = context;
  const { account, business } = await getAccountWithSettings(db, accountId);
  const finalPaidMinor = account.allocation.plan?.paidMinor;
  const { status } = end;
  const reason = status === "ended" ? end.note : undefined;
  const missedDueDate = status === "broken" ? end.missedDueDate : undefined;
  const [plan] = await db.paymentPlan.updateManyAndReturn({
    where: { accountId, status: "live" },
    data: { status, endReason: reason, missedDueDate, finalPaidMinor, endedAt: new Date(now) },
  });
  if (!plan) return false;
  // A completed plan's charges stay due before later ones, so that its payments still apply to them.
  const dueDate = status === "completed" ? plan.agreedOn : getLocalDate(now, business.timeZone);
  await db.$executeRaw`
    UPDATE "Charge" SET "dueDate" = ${dueDate} WHERE id = ANY(${plan.chargeIds}) AND "dueDate" IS NULL`;
  const payload = { reason, missedDueDate };
  await emitEvent(context, PLAN_END_EVENTS[status], { subject: plan.reference, payload });
  if (status !== "completed") {
    const isReplaced = status === "ended" && reason === undefined;
    await stopAutopay(context, accountId, isReplaced ? "plan_replaced" : "plan_ended");
  }
  return true;
}

/** For a plan whose status is not `live`. */
export function describePlanEnd({ status, endReason, missedDueDate }: StoredPaymentPlan): string {
  if (endReason !== null) return endReason;
  if (missedDueDate !== null)
    return `The payment due ${formatShortDate(missedDueDate)} was not made in time.`;
  return status === "completed" ? "Nothing is left to pay." : "Replaced by a new plan.";
}
