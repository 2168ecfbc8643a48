import { z } from "zod";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import type { DbClient } from "@/lib/platform/db/client";
import { defineJobHandler, enqueueJob, type JobHandler } from "@/lib/platform/jobs/job";
import { listSessionEvents } from "@/lib/runtime/session/list-session-events";
import type { ToolCatalog } from "@/lib/runtime/tools/tool-catalog";
import { SUCCESS } from "@/lib/shared/result";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { openLostReplyCases } from "./open-lost-reply-cases";

const replyCheckJob = {
  name: "call_reply_check",
  queue: "reconciliation",
  payload: z.object({ callId: z.string() }),
} as const;

/** Events arrive in any order within 3 seconds, and a timed-out write may still be committing. */
const CHECK_DELAY_MS = MINUTE_MS;

/** Studio sends `call_end` at most once, so a call without events for this long counts as ended. */
const IDLE_TIMEOUT_MS = 10 * MINUTE_MS;

export async function scheduleReplyCheck(db: DbClient, callId: string, now: number): Promise<void> {
  const job = { subject: callId, payload: { callId }, runAt: now + CHECK_DELAY_MS };
  await enqueueJob(db, replyCheckJob, job);
}

/**
 * Derives "Not told" cases from `tool_result` events, because inbound agents have no result webhook.
 * It waits for the call to end, since the agent may retry the tool and receive the reply.
 */
export function createReplyCheckHandler(catalog: ToolCatalog): JobHandler {
  return defineJobHandler(replyCheckJob, async ({ callId }, { db, now }) => {
    const call = await db.call.findUnique({ where: { id: callId } });
    // A result webhook has the complete list of tool results, and has been evaluated already.
    if (call?.result !== null) return;
    const events = await listSessionEvents(db, [callId]);
    const idleMs = now - (events.at(-1)?.at.getTime() ?? 0);
    if (idleMs < (call.endedAt ? CHECK_DELAY_MS : IDLE_TIMEOUT_MS)) {
      await scheduleReplyCheck(db, callId, now);
      return;
    }
    const toolResults = events
      .filter(({ kind }) => kind === "reply_received" || kind === "reply_lost")
      .map(({ kind, name }) => ({ name, ok: kind === "reply_received" }));
    await executeCommand({ db, now, actor: SYSTEM_ACTOR }, async (command) => {
      await openLostReplyCases(command, catalog, callId, toolResults);
      return SUCCESS;
    });
  });
}
