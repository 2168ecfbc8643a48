import {
  DISPUTE_CREDIT_OUTCOME,
  findCustomerRequest,
  findCustomerRequestOutcome,
  requestClosedEvent,
  type CustomerRequestRecord,
} from "@/lib/features/requests";
import { getStaffDisplayName } from "@/lib/platform/auth/list-staff";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { UserActor } from "@/lib/platform/context/actor";
import type { AppContext, CommandContext, RootContext } from "@/lib/platform/context/app-context";
import { defineEventHandler, emitEvent } from "@/lib/platform/events/domain-event";
import { getJobStatus, type JobStatus } from "@/lib/platform/jobs/job";
import { prerenderedEmailNotification } from "@/lib/platform/notifications/prerendered-email";
import { sendNotification } from "@/lib/platform/notifications/send-notification";
import { SUCCESS, toFailure, toFieldFailure, type Result } from "@/lib/shared/result";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { getAccountWithSettings, lockAccount } from "../accounts/account-snapshot";
import { buildCreditSourceKey } from "../ledger/source-keys";
import {
  requestClosedNotification,
  type CatchUpPayment,
} from "../notifications/request-closed-email";
import { hasActiveAutopay } from "../plans/schedule-autopay";
import { getAccountState, sumInstallmentsDueBy } from "../state/account-state";
import { getMaxCreditMinor, postDisputeCredit } from "./dispute-credit";
import { liftHold } from "./hold-repository";

interface CloseRequestInput {
  outcome: string;
  /** For staff. */
  note: string;
  /** For the customer. */
  message?: string;
  /** Ignored unless `outcome` is `DISPUTE_CREDIT_OUTCOME`. */
  creditMinor?: number;
}

/** A request with a hold concerns a bill, so the account's current address takes precedence. */
function getReplyAddress({ hold, account, email }: CustomerRequestRecord): string | null {
  return (hold ? (account?.email ?? email) : (email ?? account?.email)) ?? null;
}

/** The values that the form for `closeCustomerRequest` shows. */
export async function getCloseRequestOptions(
  { db }: AppContext,
  request: CustomerRequestRecord,
): Promise<{ replyAddress: string | null; maxCreditMinor: number }> {
  const maxCreditMinor = await getMaxCreditMinor(db, request);
  return { replyAddress: getReplyAddress(request), maxCreditMinor };
}

/** The installments that fell due during a hold. Undefined if none is unpaid, or another hold remains. */
async function getCatchUpPayment(
  context: CommandContext,
  accountId: string,
): Promise<CatchUpPayment | undefined> {
  const { db, now } = context;
  const { account, business } = await getAccountWithSettings(db, accountId);
  const { plan } = getAccountState(account, getLocalDate(now, business.timeZone));
  const installments = plan?.installments ?? [];
  const dueInstallments = installments.filter(({ state }) => state === "due");
  const payBy = dueInstallments[0]?.graceEndsOn;
  if (payBy === undefined) return undefined;
  const hasAutopay = await hasActiveAutopay(context, accountId);
  // With autopay, the email names only what has already come due.
  const amountMinor = sumInstallmentsDueBy(hasAutopay ? dueInstallments : installments, payBy);
  return { payBy, amountMinor, hasAutopay };
}

/** Stores the outcome, posts any credit and lifts the hold atomically, so outreach never sees an upheld amount. */
export function closeCustomerRequest(
  rootContext: RootContext<UserActor>,
  id: string,
  { outcome, note, message, creditMinor }: CloseRequestInput,
): Promise<Result> {
  async function closeRequest(context: CommandContext<UserActor>): Promise<Result> {
    const closedBy = getStaffDisplayName(context.actor);
    const { count } = await context.db.customerRequest.updateMany({
      where: { id, closedAt: null },
      data: { closedAt: new Date(context.now), closedBy, outcome, note },
    });
    const request = await findCustomerRequest(context, id);
    if (!request) return toFailure("NOT_FOUND", "There is no such request.");
    if (!findCustomerRequestOutcome(request.kind, outcome))
      return toFieldFailure("outcome", "Choose one of the outcomes for this kind of request.");
    if (count === 0) {
      const isRepeat =
        request.closedBy === closedBy && request.outcome === outcome && request.note === note;
      if (isRepeat) return SUCCESS;
      const label = findCustomerRequestOutcome(request.kind, request.outcome)?.label ?? "Closed";
      return toFailure(
        "RECORD_CHANGED",
        `${request.closedBy ?? "Someone"} closed this first, as “${label}”. Your decision was not recorded.`,
      );
    }

    if (outcome === DISPUTE_CREDIT_OUTCOME) {
      const credit = await postDisputeCredit(context, request, creditMinor);
      if (!credit.ok) return credit;
    }
    await liftHold(context, { customerRequestId: id }, request.reference);
    await emitEvent(context, requestClosedEvent, {
      subject: request.reference,
      payload: { outcome, note, message },
    });
    return SUCCESS;
  }

  return executeCommand(rootContext, closeRequest, {
    async lock({ db }) {
      const request = await db.customerRequest.findUnique({ where: { id } });
      if (request?.accountId) await lockAccount(db, request.accountId);
    },
  });
}

export const requestClosedHandler = defineEventHandler(
  requestClosedEvent,
  async (context, { subject: reference, payload: { outcome, message } }) => {
    const { db } = context;
    const request = await db.customerRequest.findUniqueOrThrow({
      where: { reference },
      include: { account: true, hold: true },
    });
    const to = getReplyAddress(request);
    if (to === null) return;
    const credit = await db.ledgerEntry.findUnique({
      where: { sourceKey: buildCreditSourceKey(request.id) },
    });
    const creditMinor = credit ? -credit.amountMinor : undefined;
    const { kind, hold } = request;
    const catchUp = hold ? await getCatchUpPayment(context, hold.accountId) : undefined;
    await sendNotification(context, requestClosedNotification, {
      subject: reference,
      params: {
        to,
        reference,
        kind,
        outcome,
        message,
        creditMinor,
        catchUp,
        hasHold: hold !== null,
      },
    });
  },
);

/** The delivery status of the email that reports the outcome. Null if none was queued. */
export async function getReplyStatus(
  { db }: AppContext,
  request: CustomerRequestRecord,
): Promise<JobStatus | null> {
  if (request.closedAt === null || getReplyAddress(request) === null) return null;
  // A request that an earlier release closed has a prerendered email instead.
  return (
    (await getJobStatus(db, requestClosedNotification, request.reference)) ??
    (await getJobStatus(db, prerenderedEmailNotification, request.reference))
  );
}
