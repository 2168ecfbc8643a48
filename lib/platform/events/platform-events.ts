import { z } from "zod";
import { defineEvent } from "./domain-event";

export const ownerCreatedEvent = defineEvent("owner.created", z.object({}));

export const jobsRetriedEvent = defineEvent("jobs.retried", z.object({ count: z.int() }));

/** `createdAt` is the backup's ISO timestamp. */
export const backupRestoredEvent = defineEvent(
  "backup.restored",
  z.object({ createdAt: z.string() }),
);
