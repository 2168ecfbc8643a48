import { getStudioSessionId } from "@/lib/platform/auth/studio/authenticate-studio";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { RootContext } from "@/lib/platform/context/app-context";
import { Prisma } from "@/lib/platform/db/generated/client";
import { toJsonColumn } from "@/lib/platform/db/json-column";
import { buildSessionEventsInsertSql } from "@/lib/runtime/session/session-event";
import type { ToolCatalog } from "@/lib/runtime/tools/tool-catalog";
import { SUCCESS } from "@/lib/shared/result";
import { CALL_COMPLETED_EVENT, type CallResult } from "./call-result";
import { openLostReplyCases } from "./open-lost-reply-cases";
import { upsertCall } from "./upsert-call";

/** Only the first delivery stores `result` and opens cases, so Studio's retries have no effect. */
export async function recordCallResult(
  context: RootContext,
  catalog: ToolCatalog,
  result: CallResult,
): Promise<void> {
  const { now } = context;
  const id = getStudioSessionId(result.call_id);
  const { direction, call_status: status, ended_at: endedAt = now } = result;
  await executeCommand(context, async (command) => {
    const { db } = command;
    await upsertCall(db, id, result.started_at ?? now, { direction, status, endedAt });
    const { count } = await db.call.updateMany({
      where: { id, result: { equals: Prisma.DbNull } },
      data: { result: toJsonColumn({ ...result, call_id: id }) },
    });
    if (count === 0) return SUCCESS;
    const event = { kind: "reported", name: CALL_COMPLETED_EVENT, text: status ?? "" } as const;
    await db.$executeRaw(buildSessionEventsInsertSql(id, [event], now));

    await openLostReplyCases(command, catalog, id, result.tools);
    return SUCCESS;
  });
}
