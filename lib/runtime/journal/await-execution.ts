import { setTimeout as sleep } from "node:timers/promises";
import { SECOND_MS } from "@/lib/shared/time/units";
import type { RuntimeServices } from "../runtime-services";
import { findJournalEntry, isExecutionInFlight, type JournalEntry } from "./journal-entry";

/** Time allowed after `deadlineAt` to record a reply that arrived just before it. */
export const DEADLINE_GRACE_MS = SECOND_MS;

export const NO_RESPONSE_CAUSE =
  "No answer was recorded in time. The server may have stopped while sending.";

const INITIAL_POLL_INTERVAL_MS = 10;
const MAX_POLL_INTERVAL_MS = 250;

/**
 * Polls until the execution has an outcome or a case, holding no connection. Returns false if
 * `responseDeadlineAt` passes first.
 */
export async function awaitExecution(
  services: RuntimeServices,
  initialEntry: JournalEntry,
  responseDeadlineAt = Infinity,
): Promise<boolean> {
  const { db, clock, caseGateway } = services;
  let entry: JournalEntry | null = initialEntry;
  for (let delayMs = INITIAL_POLL_INTERVAL_MS; entry && isExecutionInFlight(entry); delayMs *= 2) {
    if (clock() > (entry.deadlineAt ?? 0) + DEADLINE_GRACE_MS)
      await caseGateway.open(services, entry.id, NO_RESPONSE_CAUSE);
    else if (clock() > responseDeadlineAt + DEADLINE_GRACE_MS) return false;
    else await sleep(Math.min(delayMs, MAX_POLL_INTERVAL_MS));
    entry = await findJournalEntry(db, entry.approvalKey);
  }
  return true;
}
