import type { CommandContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import type { CustomerRequest } from "@/lib/platform/db/generated/client";
import type { CustomerRequestKind } from "@/lib/platform/db/generated/enums";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { generateReference } from "@/lib/shared/text/reference";
import { requestOpenedEvent } from "./events";

export type { CustomerRequest, CustomerRequestKind };

export const CUSTOMER_REQUEST_KIND_LABELS = {
  dispute: "Dispute",
  hardship: "Hardship request",
  callback: "Callback",
  stop_contact: "Request to stop contact",
  chat: "Chat",
  urgent: "Urgent request",
} satisfies Record<CustomerRequestKind, string>;

type NewCustomerRequest = Pick<
  CustomerRequest,
  "kind" | "accountId" | "name" | "phone" | "email" | "details" | "channel" | "actor"
>;

export function getCustomerRequestPath(id: string): string {
  return `/staff/requests/${id}`;
}

/** A `stop_contact` request is created only when no account matches, and has no `details`. */
export function describeRequestDetails({ kind, details }: CustomerRequest): string {
  return kind === "stop_contact" && details === ""
    ? "No account has these details. Find out how we are reaching them."
    : details;
}

/** Adds a request to the staff's queue. */
export async function createCustomerRequest(
  context: CommandContext,
  fields: NewCustomerRequest,
): Promise<CustomerRequest> {
  const request = await context.db.customerRequest.create({
    data: { ...fields, reference: generateReference("REQ"), createdAt: new Date(context.now) },
  });
  await emitEvent(context, requestOpenedEvent, {
    subject: request.reference,
    payload: { requestId: request.id, kind: request.kind },
  });
  return request;
}

export async function isCustomerRequestOpen(db: DbClient, reference: string): Promise<boolean> {
  return (await db.customerRequest.count({ where: { reference, closedAt: null } })) > 0;
}
