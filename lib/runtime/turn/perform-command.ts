import { createHash, randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { SelectionStep } from "../flow/flow";
import { findJournalEntry, type JournalEntry } from "../journal/journal-entry";
import type { WriteTool } from "../tools/tool";
import type { Turn } from "./turn";
import type { PerformInput } from "./turn-commands";

/** A `JSON.stringify` replacer that makes the order of a model's arguments irrelevant. */
function sortJsonKeys(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(
    Object.entries(value).sort(([left], [right]) => (left < right ? -1 : 1)),
  );
}

function deriveApprovalKey(
  turn: Turn,
  tool: WriteTool,
  { arguments: input = {}, choice }: PerformInput,
): string {
  // Every attempt at a secret must count, and a hash of a few digits could be reversed.
  if (tool.hasSecretInput) return randomUUID();
  const identity = tool.repeatKey?.(input, turn.context) ?? input;
  const parts = JSON.stringify(
    [turn.context.actor.sessionId, tool.id, identity, choice],
    sortJsonKeys,
  );
  return createHash("sha256").update(parts).digest("base64url");
}

async function isExecutionObsolete(
  turn: Turn,
  tool: WriteTool,
  { outcome, openCase }: JournalEntry,
): Promise<boolean> {
  if (outcome === null || openCase !== null) return false;
  if (!outcome.ok) return true;
  return tool.isResultCurrent ? !(await tool.isResultCurrent(outcome.data, turn.context)) : false;
}

/**
 * A phone agent may repeat a write and sends no confirmation id, so the approval key is derived
 * from the arguments. The key is retired once that write has failed or been undone: a repeat gets
 * the first result, while book, cancel, book makes a second booking.
 */
export async function loadPreviousExecution(turn: Turn, command: PerformInput): Promise<void> {
  const tool = turn.catalog.tools.get(command.tool);
  if (!tool || tool.kind === "read" || turn.keys.approvalKey !== undefined) return;
  const approvalKey = deriveApprovalKey(turn, tool, command);
  turn.keys.approvalKey = approvalKey;
  const entry = tool.hasSecretInput ? null : await findJournalEntry(turn.db, approvalKey);
  if (!entry || !(await isExecutionObsolete(turn, tool, entry))) {
    turn.execution = entry;
    return;
  }
  await turn.db.execution.updateMany({
    where: { id: entry.id },
    data: { approvalKey: `retired:${entry.id}` },
  });
}

/**
 * The pending selection that contains `command.choice`, if the tool and arguments are unchanged.
 */
export function findAnsweredSelection(
  { state: { flow } }: Turn,
  command: PerformInput,
): SelectionStep | null {
  if (command.choice === undefined || flow?.step.kind !== "selection") return null;
  const isSame = isDeepStrictEqual(flow.origin, {
    tool: command.tool,
    arguments: command.arguments ?? {},
  });
  return isSame && flow.step.options.some(({ id }) => id === command.choice) ? flow.step : null;
}
