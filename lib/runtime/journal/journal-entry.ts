import type { Database } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import { runPoolQuery } from "@/lib/platform/db/run-pool-query";
import { createRuntimeError } from "../errors";
import type { ToolResult } from "../tools/tool";
import { createErrorReply, toTurnReply, type TurnReply } from "../turn/turn-result";

/** The fields of an execution that a later turn reads. */
export interface JournalEntry {
  id: string;
  approvalKey: string;
  toolId: string;
  actor: string;
  outcome: ToolResult | null;
  deadlineAt: number | null;
  /** The reference of its open case, if any. It overrides the `outcome` of a reopened case. */
  openCase: string | null;
}

export interface JournalLock {
  /** The execution that is in flight, or whose case is open. */
  holder: JournalEntry | null;
  caseSettledAt: number | null;
}

/** An SQL expression for a `JournalEntry` or null. Migrations define both functions. */
export function buildJournalEntrySql(approvalKey: string): Prisma.Sql {
  return Prisma.sql`journal_entry(${approvalKey})`;
}

/** An SQL expression for a `JournalLock`. */
export function buildJournalLockSql(lockKey: string): Prisma.Sql {
  return Prisma.sql`journal_lock(${lockKey})`;
}

export async function findJournalEntry(
  db: Database,
  approvalKey: string,
): Promise<JournalEntry | null> {
  const { rows } = await runPoolQuery<{ entry: JournalEntry | null }>(
    db,
    Prisma.sql`SELECT ${buildJournalEntrySql(approvalKey)} AS entry`,
  );
  return rows[0]?.entry ?? null;
}

/** True for a claimed execution with no outcome and no case. */
export function isExecutionInFlight({ outcome, openCase }: JournalEntry): boolean {
  return outcome === null && openCase === null;
}

export function createUncertainReply({ toolId, openCase }: JournalEntry): TurnReply {
  const details = openCase === null ? undefined : { reference: openCase };
  return createErrorReply(createRuntimeError("TOOL_EXECUTION_UNCERTAIN", details), toolId);
}

/** The reply for the execution's current state. */
export function toExecutionReply(entry: JournalEntry): TurnReply {
  const { outcome, openCase, toolId } = entry;
  return outcome && openCase === null ? toTurnReply(outcome, toolId) : createUncertainReply(entry);
}
