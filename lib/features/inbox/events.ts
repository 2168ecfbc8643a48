import { z } from "zod";
import { FailedMessageOutcome } from "@/lib/platform/db/generated/enums";
import { defineEvent } from "@/lib/platform/events/domain-event";

/** The subject is the item's reference or id. `assignee` is a name, or null for nobody. */
export const inboxItemAssigned = defineEvent(
  "inbox.assigned",
  z.object({ assignee: z.string().nullable() }),
);

// The subject of these events is the failed message's id.

export const messageFailed = defineEvent("message.failed", z.object({}));

export const messageClosed = defineEvent(
  "message.closed",
  z.object({ outcome: z.enum(FailedMessageOutcome) }),
);
