import { createCustomerRequest } from "@/lib/features/requests";
import type { CommandContext } from "@/lib/platform/context/app-context";
import {
  defineEventHandler,
  type EventData,
  type EventHandler,
} from "@/lib/platform/events/domain-event";
import { notifyStaff, sendNotification } from "@/lib/platform/notifications/send-notification";
import { caseEscalated, caseReopened, caseResolved } from "./events";
import { caseAlertEmail, caseStatusEmail } from "./notifications";

/** Emails the case's new state or, if `customerEmail` is null, creates a callback request. */
async function notifyCustomer(
  context: CommandContext,
  { subject }: EventData<unknown>,
): Promise<void> {
  const record = await context.db.case.findUniqueOrThrow({
    where: { reference: subject },
    include: { execution: { select: { channel: true } } },
  });
  const { id: caseId, version, state, execution } = record;
  if (record.customerEmail !== null) {
    const params = { caseId, version, state };
    return sendNotification(context, caseStatusEmail, { subject, params });
  }
  if (!execution) throw new Error(`Case ${subject} has no execution.`);
  await createCustomerRequest(context, {
    kind: "callback",
    details: `Tell them what has become of "${record.title}": case ${subject}.`,
    name: record.customerName,
    phone: record.customerPhone,
    email: null,
    channel: execution.channel,
    actor: record.actor,
    accountId: null,
  });
}

export const caseEventHandlers: EventHandler[] = [
  defineEventHandler(caseResolved, notifyCustomer),
  defineEventHandler(caseReopened, notifyCustomer),
  defineEventHandler(caseEscalated, async (context, { subject }) => {
    const { id } = await context.db.case.findUniqueOrThrow({ where: { reference: subject } });
    await notifyStaff(context, caseAlertEmail, { subject, params: { caseId: id } });
  }),
];
