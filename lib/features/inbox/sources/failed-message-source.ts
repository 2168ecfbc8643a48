import { Prisma, type FailedMessage } from "@/lib/platform/db/generated/client";
import { INCLUDE_ASSIGNEE, type InboxSource } from "../inbox-source";

export function getFailedMessagePath(id: string): string {
  return `/staff/inbox/messages/${id}`;
}

function describeDeliveryFailure({ heading, rejection }: FailedMessage): string {
  const email = heading === null ? "An email" : `“${heading}”`;
  return `${email} ${rejection === null ? "could not be sent" : "was rejected"}`;
}

export function describeMessageOutcome({ outcome, closedBy }: FailedMessage): string {
  return `${outcome === "retried" ? "Retried" : "Dismissed"} by ${closedBy ?? "an owner"}`;
}

export const failedMessageSource: InboxSource = {
  table: "FailedMessage",
  openedAtColumn: "failedAt",
  closedAtColumn: "closedAt",
  isOpen: Prisma.sql`"closedAt" IS NULL`,
  searchColumns: ["name", "address", "heading"],
  async loadItems(db, ids) {
    const where = { id: { in: ids } };
    const messages = await db.failedMessage.findMany({ where, include: INCLUDE_ASSIGNEE });
    return messages.map((message) => {
      const { id, phone, closedAt, assignee } = message;
      const nextStep = phone ? "Call them, or retry" : "Check the address";
      return {
        ...{ id, closedAt, assignee },
        path: getFailedMessagePath(id),
        reference: null,
        label: "Failed email",
        tone: "plain",
        name: message.name ?? message.address ?? "Unknown recipient",
        reason: describeDeliveryFailure(message),
        step: closedAt ? describeMessageOutcome(message) : nextStep,
        openedAt: message.failedAt,
      };
    });
  },
};
