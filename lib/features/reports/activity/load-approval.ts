import { z } from "zod";
import type { AppContext } from "@/lib/platform/context/app-context";
import { Identification } from "@/lib/platform/context/identification";
import type { DbClient } from "@/lib/platform/db/client";
import type { Case, Execution, LedgerEntry, Payment } from "@/lib/platform/db/generated/client";
import { parseStripeRequest } from "@/lib/features/payments";
import type { Json } from "@/lib/shared/json";
import { resolveRecords, type NamedRecord } from "./resolve-records";

/** Bounds the payments that are listed for one plan. */
const MAX_PLAN_ENTRIES = 200;

const Outcome = z.object({
  message: z.string().optional().catch(undefined),
  error: z.object({ message: z.string() }).optional().catch(undefined),
  data: z
    .object({ appointment: z.object({ reference: z.string() }) })
    .optional()
    .catch(undefined),
});

export interface Approval extends Pick<
  Execution,
  "id" | "toolId" | "actor" | "sessionId" | "channel" | "state" | "createdAt" | "settledAt"
> {
  preview: Json;
  /** Null if the execution predates its recording. */
  identification: Identification | null;
  /** The current name of the login that approved it. */
  loginName: string | null;
  /** The person, account and appointment that it concerns. */
  records: NamedRecord[];
  /** The message of its result. */
  resultMessage: string | null;
  case: Pick<Case, "id" | "reference" | "state"> | null;
}

export interface ApprovalEvidence {
  approval: Approval;
  /** The Stripe payment that it started, then each refund or chargeback of the same charge. */
  payments: Payment[];
  /** For a payment plan: the ledger entries that were applied to it. */
  planEntries: LedgerEntry[];
  /** For an automatic payment: the approval that authorized autopay. */
  authorization: Approval | null;
}

async function findApproval(db: DbClient, id: string): Promise<Approval | null> {
  const execution = await db.execution.findUnique({
    where: { id },
    omit: { encryptedRequest: true, dispatch: true },
    include: { case: { select: { id: true, reference: true, state: true } } },
  });
  // A verification is journaled too, but it approves nothing.
  if (!execution || execution.lockKey.startsWith("verification:")) return null;
  const { lockKey, outcome: storedOutcome, ...fields } = execution;
  const identification = Identification.nullable().parse(execution.identification);
  const outcome = Outcome.safeParse(storedOutcome).data;
  const loginId = execution.actor.replace(/^user:/, "");
  const lockedId = /^(?:bookings|account|payments):([^:]+)$/.exec(lockKey)?.[1];
  const keys = [lockedId ?? identification?.accountId, outcome?.data?.appointment.reference].filter(
    (key) => typeof key === "string",
  );
  const records = await resolveRecords(db, [loginId, ...keys]);
  return {
    ...fields,
    preview: z.json().parse(execution.preview),
    identification,
    loginName: records.get(loginId)?.name ?? null,
    records: keys.flatMap((key) => records.get(key) ?? []),
    resultMessage: outcome?.error?.message ?? outcome?.message ?? null,
  };
}

/** The latest completed checkout before `payment` that gave consent for the same plan. */
async function findAutopayAuthorization(db: DbClient, payment: Payment): Promise<Approval | null> {
  const request = parseStripeRequest(payment);
  if (request?.kind !== "autopay" || !request.target) return null;
  const checkout = await db.payment.findFirst({
    where: {
      accountId: payment.accountId,
      kind: "checkout",
      state: "moved",
      createdAt: { lte: payment.createdAt },
      request: { path: ["consent", "agreementId"], equals: request.target.plan.id },
    },
    orderBy: { createdAt: "desc" },
  });
  return checkout && findApproval(db, checkout.id);
}

async function listPlanEntries(db: DbClient, approval: Approval): Promise<LedgerEntry[]> {
  const accountId = approval.records.find(({ kind }) => kind === "account")?.pageId;
  if (approval.toolId !== "record_agreement" || approval.state !== "happened" || !accountId)
    return [];
  // The plan and its execution are inserted by one command, with one `now`.
  const plan = await db.paymentPlan.findFirst({
    where: { accountId, createdAt: approval.createdAt },
  });
  if (!plan) return [];
  return db.ledgerEntry.findMany({
    where: { accountId, paymentPlanId: plan.id },
    orderBy: [{ recordedAt: "asc" }, { id: "asc" }],
    take: MAX_PLAN_ENTRIES,
  });
}

/** Reads only rows that are never pruned. For staff: it checks no ownership. */
export async function loadApprovalEvidence(
  { db }: AppContext<unknown>,
  executionId: string,
): Promise<ApprovalEvidence | null> {
  const approval = await findApproval(db, executionId);
  if (!approval) return null;
  const payment = await db.payment.findUnique({ where: { id: executionId } });
  const relatedPayments = payment?.intentId
    ? await db.payment.findMany({
        where: { intentId: payment.intentId, id: { not: payment.id } },
        orderBy: { createdAt: "asc" },
      })
    : [];
  return {
    approval,
    payments: payment ? [payment, ...relatedPayments] : [],
    planEntries: await listPlanEntries(db, approval),
    authorization: payment && (await findAutopayAuthorization(db, payment)),
  };
}
