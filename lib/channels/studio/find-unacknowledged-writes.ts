import type { DbClient } from "@/lib/platform/db/client";
import type { Execution } from "@/lib/platform/db/generated/client";
import type { CallResult } from "./call-result";

interface ToolAttempt {
  at: Date;
  text: string;
}

/** The statuses of a request that executed a write or replayed an earlier write's result. */
const WRITE_REPLY_STATUSES = ["completed", "sent"];

/**
 * Returns the `writes` of one tool for which the agent received no reply. Studio reports no request
 * id, so `attempts` is matched by index with `replyReceipts`, which is true for each received
 * reply.
 */
function filterUnacknowledgedWrites(
  writes: Execution[],
  attempts: ToolAttempt[],
  replyReceipts: boolean[],
): Execution[] {
  // Some `tool_result` events were dropped, so the failure could belong to any of the writes.
  if (attempts.length > replyReceipts.length) return writes;
  if (attempts.length < replyReceipts.length) {
    // A request never arrived, so the indexes do not match. Only the last reply can be evaluated.
    const isAnyLost = attempts.length > replyReceipts.filter(Boolean).length;
    return isAnyLost && replyReceipts.at(-1) === false ? writes.slice(-1) : [];
  }
  const writeByAttempt = attempts.map(({ at, text }) =>
    WRITE_REPLY_STATUSES.includes(text)
      ? writes.findLast(({ createdAt }) => createdAt <= at)
      : undefined,
  );
  return writes.filter((write) => {
    const replies = replyReceipts.filter((_ok, index) => writeByAttempt[index] === write);
    return replies.length > 0 && !replies.includes(true);
  });
}

/** Returns the session's committed writes whose tool call Studio reported as failed. */
export async function findUnacknowledgedWrites(
  db: DbClient,
  sessionId: string,
  toolResults: CallResult["tools"],
): Promise<Execution[]> {
  // An MCP tool is reported as `<server>__<tool>`, and its writes have no call id, so none matches.
  const failedToolIds = [
    ...new Set(toolResults.filter(({ ok }) => ok === false).map(({ name }) => name)),
  ];
  if (failedToolIds.length === 0) return [];
  const writes = await db.execution.findMany({
    where: { sessionId, toolId: { in: failedToolIds }, state: "happened" },
    orderBy: { createdAt: "asc" },
  });
  const attempts = await db.sessionEvent.findMany({
    where: { sessionId, kind: "tool" },
    orderBy: { id: "asc" },
  });
  return failedToolIds.flatMap((tool) =>
    filterUnacknowledgedWrites(
      writes.filter(({ toolId }) => toolId === tool),
      attempts.filter(({ name }) => name === tool),
      toolResults.filter(({ name }) => name === tool).map(({ ok }) => ok !== false),
    ),
  );
}
