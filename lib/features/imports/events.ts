import { z } from "zod";
import { defineEvent } from "@/lib/platform/events/domain-event";
import { ImportKind } from "./import-options";

export const importPublishedEvent = defineEvent(
  "import.published",
  z.object({
    kind: ImportKind,
    asOf: z.string().optional(),
    rows: z.int(),
    added: z.int(),
    changed: z.int(),
    postedMinor: z.int(),
  }),
);

/** The subject is the account's id. */
export const importReviewResolvedEvent = defineEvent(
  "import.decided",
  z.object({
    choice: z.enum(["keep", "post", "adjust"]),
    withheldMinor: z.int(),
    note: z.string(),
    importId: z.string(),
  }),
);

export const matchingReviewsResolvedEvent = defineEvent(
  "import.released",
  z.object({ accounts: z.int() }),
);
