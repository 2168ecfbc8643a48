import {
  describeRequestDetails,
  findCustomerRequestOutcome,
  getCustomerRequestPath,
  type CustomerRequestKind,
} from "@/lib/features/requests";
import { Prisma } from "@/lib/platform/db/generated/client";
import { INCLUDE_ASSIGNEE, type InboxSource } from "../inbox-source";

const TEXT_BY_KIND = {
  dispute: { label: "Dispute", step: "Check the ledger" },
  hardship: { label: "Hardship", step: "Agree what they can pay" },
  callback: { label: "Callback", step: "Call them" },
  stop_contact: { label: "Stop contact", step: "Find how we reach them" },
  chat: { label: "Chat", step: "Reply to them" },
  urgent: { label: "Urgent", step: "Call them, or reply" },
} satisfies Record<CustomerRequestKind, Record<"label" | "step", string>>;

const LAST_MESSAGE = { select: { sender: true }, orderBy: { id: "desc" }, take: 1 } as const;

export const customerRequestSource: InboxSource = {
  table: "CustomerRequest",
  openedAtColumn: "createdAt",
  closedAtColumn: "closedAt",
  isOpen: Prisma.sql`"closedAt" IS NULL`,
  searchColumns: ["reference", "name", "email"],
  async loadItems(db, ids) {
    const where = { id: { in: ids } };
    const requests = await db.customerRequest.findMany({
      where,
      include: { ...INCLUDE_ASSIGNEE, messages: LAST_MESSAGE },
    });
    return requests.map((request) => {
      const { id, kind, reference, name, closedAt, closedBy, assignee } = request;
      const { label, step: firstStep } = TEXT_BY_KIND[kind];
      const step = request.messages[0]?.sender === "staff" ? "Waiting for them" : firstStep;
      const openTone = kind === "urgent" ? "danger" : "caution";
      const outcome = findCustomerRequestOutcome(kind, request.outcome)?.label ?? "Closed";
      return {
        ...{ id, reference, name, label, closedAt, assignee },
        path: getCustomerRequestPath(id),
        tone: closedAt ? "plain" : openTone,
        reason: describeRequestDetails(request) || "They gave no details.",
        step: closedAt ? [outcome, closedBy].filter(Boolean).join(" · ") : step,
        openedAt: request.createdAt,
      };
    });
  },
};
