import { z } from "zod";
import { CustomerRequestKind } from "@/lib/platform/db/generated/enums";
import { defineEvent } from "@/lib/platform/events/domain-event";

// The subject of each event is the request's reference.

export const requestOpenedEvent = defineEvent(
  "request.opened",
  z.object({ requestId: z.string(), kind: z.enum(CustomerRequestKind) }),
);

/** The customer added to `details`. */
export const requestUpdatedEvent = defineEvent("request.updated", z.object({}));

/** `note` is for staff, and `message` is for the customer. */
export const requestClosedEvent = defineEvent(
  "request.closed",
  z.object({ outcome: z.string(), note: z.string(), message: z.string().optional() }),
);

/** It omits the text, because events are never pruned. */
export const requestMessageAddedEvent = defineEvent(
  "request.message_added",
  z.object({ sender: z.enum(["customer", "staff"]) }),
);

export const requestEscalatedEvent = defineEvent("request.escalated", z.object({}));

/** The customer returned to the assistant, or to the conversation. */
export const requestChatSwitchedEvent = defineEvent(
  "request.chat_switched",
  z.object({ recipient: z.enum(["assistant", "staff"]) }),
);
