import { z } from "zod";
import { getStaffDisplayName } from "@/lib/platform/auth/list-staff";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { UserActor } from "@/lib/platform/context/actor";
import type { AppContext, RootContext } from "@/lib/platform/context/app-context";
import type { FailedMessage, FailedMessageOutcome } from "@/lib/platform/db/generated/client";
import { defineEventHandler, emitEvent } from "@/lib/platform/events/domain-event";
import { jobsRetriedEvent } from "@/lib/platform/events/platform-events";
import type { DeliveryFailure } from "@/lib/platform/notifications/send-notification";
import { SUCCESS, toFailure, type Result } from "@/lib/shared/result";
import { messageClosed, messageFailed } from "./events";
import { findRecipient, updateJobRecipients, type Recipient } from "./find-recipient";
import { describeMessageOutcome } from "./sources/failed-message-source";

const MAX_REJECTION_CHARS = 500;

const AddressedPayload = z.object({ to: z.string() });

export interface FailedMessageDetails {
  message: FailedMessage;
  /** The current record of whoever it was for. */
  recipient: Recipient | null;
  /** False if its template handled the rejection, after which the email is out of date. */
  canRetry: boolean;
}

/** Inserts the failed message of `jobId` or, after a retry, reopens it. */
export function recordFailedMessage(
  rootContext: RootContext,
  { jobId: id, email }: DeliveryFailure,
): Promise<Result> {
  return executeCommand(rootContext, async (context) => {
    const { db, now } = context;
    const previous = await db.failedMessage.findUnique({ where: { id } });
    // A send error is reported twice: with its `email`, and then as the job's failure.
    if (!email && previous?.closedAt === null) return SUCCESS;
    const job = await db.job.findUnique({ where: { id } });
    const address =
      email?.address ??
      AddressedPayload.safeParse(job?.payload).data?.to ??
      previous?.address ??
      null;
    const recipient = await findRecipient(db, address, job?.subject);
    const fields = {
      ...{ address, heading: email?.heading, closedAt: null, closedBy: null, outcome: null },
      name: recipient?.name ?? null,
      phone: recipient?.phone ?? null,
      rejection: email?.rejection?.slice(0, MAX_REJECTION_CHARS).replaceAll("\0", "") ?? null,
      failedAt: new Date(now),
    };
    await db.failedMessage.upsert({ where: { id }, create: { id, ...fields }, update: fields });
    await emitEvent(context, messageFailed, { subject: id, payload: {} });
    return SUCCESS;
  });
}

export async function getFailedMessageDetails(
  { db }: AppContext,
  id: string,
): Promise<FailedMessageDetails | null> {
  const message = await db.failedMessage.findUnique({ where: { id } });
  if (!message) return null;
  const job = await db.job.findUnique({ where: { id }, select: { subject: true, state: true } });
  const recipient = await findRecipient(db, message.address, job?.subject);
  return { message, recipient, canRetry: job !== null && job.state !== "done" };
}

/** `retried` requeues its job. `dismissed` leaves the job failed, and removes it from the status page. */
export function closeFailedMessage(
  rootContext: RootContext<UserActor>,
  id: string,
  outcome: FailedMessageOutcome,
): Promise<Result> {
  return executeCommand(rootContext, async (context): Promise<Result> => {
    const { db } = context;
    const closedAt = new Date(context.now);
    const closedBy = getStaffDisplayName(context.actor);
    // Locks the job before the message, in the same order as a retry from the status page.
    const { count: jobCount } = await db.job.updateMany({
      where: { id, state: "failed" },
      data: outcome === "retried" ? { state: "queued", runAt: closedAt } : { lastError: null },
    });
    const { count } = await db.failedMessage.updateMany({
      where: { id, closedAt: null },
      data: { closedAt, closedBy, outcome },
    });
    if (count === 0) {
      const message = await db.failedMessage.findUnique({ where: { id } });
      if (!message) return toFailure("NOT_FOUND", "There is no such message.");
      if (message.closedBy === closedBy && message.outcome === outcome) return SUCCESS;
      return toFailure(
        "RECORD_CHANGED",
        `${describeMessageOutcome(message)}, who got there first. Your decision was not recorded.`,
      );
    }
    if (outcome === "retried" && jobCount === 0)
      return toFailure("BAD_REQUEST", "This email can't be sent again. Tell them yourself.");
    if (outcome === "retried") await updateJobRecipients(db, [id]);
    await emitEvent(context, messageClosed, { subject: id, payload: { outcome } });
    return SUCCESS;
  });
}

export const inboxEventHandlers = [
  // The status page requeues jobs directly.
  defineEventHandler(jobsRetriedEvent, async ({ db, now }) => {
    const messages = await db.$queryRaw<{ id: string }[]>`
      UPDATE "FailedMessage" message SET "closedAt" = ${new Date(now)}, outcome = 'retried'
      FROM "Job" job
      WHERE message."closedAt" IS NULL AND job.id = message.id
        AND job.state = 'queued' AND NOT job."isLeased"
      RETURNING message.id`;
    await updateJobRecipients(
      db,
      messages.map(({ id }) => id),
    );
  }),
];
