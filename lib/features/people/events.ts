import { z } from "zod";
import { defineEvent } from "@/lib/platform/events/domain-event";

const EmailPayload = z.object({ email: z.string().nullable() });

export const personAddedEvent = defineEvent("person.added", z.object({ name: z.string() }));

/** `changed` is a comma-separated list of column names. */
export const personEditedEvent = defineEvent("person.edited", z.object({ changed: z.string() }));

/** `accountId` is the person's new guarantor account. */
export const guarantorChangedEvent = defineEvent(
  "person.guarantor_changed",
  z.object({ accountId: z.string().nullable(), previousAccountId: z.string().nullable() }),
);

export const personUnlinkedEvent = defineEvent("person.unlinked", EmailPayload);

export const personLinkAllowedEvent = defineEvent("person.link_allowed", EmailPayload);

/** The subject is the kept person. The other fields are those of the deleted duplicate. */
export const personMergedEvent = defineEvent(
  "person.merged",
  EmailPayload.extend({
    duplicateId: z.string(),
    /** The account that the duplicate held, if any. */
    heldAccountId: z.string().optional(),
    name: z.string(),
    phone: z.string().nullable(),
    dateOfBirth: z.string().nullable(),
    chartNumber: z.string().nullish(),
    appointments: z.int(),
  }),
);

export const profileFinishedEvent = defineEvent("profile.finished", z.object({}));
