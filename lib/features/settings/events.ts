import { z } from "zod";
import { TEAM_ROLES } from "@/lib/platform/context/actor";
import { defineEvent } from "@/lib/platform/events/domain-event";

/** The payload is the connection without its secret. */
export const connectionSaved = defineEvent("connection.saved", z.record(z.string(), z.unknown()));
export const connectionRemoved = defineEvent("connection.removed", z.object({}));

const StaffChange = z.object({ email: z.string(), role: z.enum(["customer", ...TEAM_ROLES]) });

export const staffInvited = defineEvent("staff.invited", StaffChange);
export const staffRoleChanged = defineEvent("staff.role_changed", StaffChange);
/** `provider` is the provider's name, or null if the login was unlinked. */
export const staffProviderLinked = defineEvent(
  "staff.provider_linked",
  z.object({ email: z.string(), provider: z.string().nullable() }),
);
export const staffRemoved = defineEvent("staff.removed", StaffChange);

export const answerSavedEvent = defineEvent(
  "answer.saved",
  z.object({ topic: z.string(), text: z.string() }),
);

export const answerRemovedEvent = defineEvent("answer.removed", z.object({ topic: z.string() }));
