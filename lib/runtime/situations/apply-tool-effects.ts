import { z } from "zod";
import type { DbTransaction } from "@/lib/platform/db/client";
import { toJsonColumn } from "@/lib/platform/db/json-column";
import { buildSessionEventsInsertSql } from "../session/session-event";
import type { ToolResult } from "../tools/tool";
import type { Turn } from "../turn/turn";
import {
  applySituationActions,
  type Situation,
  type SituationActions,
  type SituationChangeCause,
} from "./situations";

const StoredSituations = z.looseObject({
  situations: z.array(z.object({ name: z.string(), by: z.enum(["code", "model"]) })),
});

export function applySituationActionsToTurn(
  turn: Turn,
  actions: SituationActions,
  cause: SituationChangeCause,
): void {
  const result = applySituationActions(
    turn.catalog.situations,
    turn.state.situations,
    actions,
    cause,
  );
  turn.state.situations = result.active;
  turn.events.push(...result.events);
  turn.recentlyResolved = result.recentlyResolved;
}

/** Applies the `grants` and `actions` of `outcome` to the turn's state. */
export function applyToolEffects(turn: Turn, toolId: string, outcome: ToolResult): void {
  for (const { name, value, ttlMs, method } of outcome.grants ?? []) {
    const { now } = turn.context;
    turn.state.grants[name] = {
      value,
      expiresAt: now + ttlMs,
      proof: method && { method, at: now },
    };
  }
  if (!outcome.ok || !outcome.actions) return;
  turn.actions = outcome.actions;
  applySituationActionsToTurn(turn, outcome.actions, { by: "code", toolId });
}

/**
 * Applies a remote write's `actions` when it is settled. That can be long after its turn, so it
 * locks the session row instead of using compare-and-swap.
 */
export async function applyDeferredToolEffects(
  db: DbTransaction,
  situations: Situation[],
  { sessionId, toolId }: { sessionId: string; toolId: string },
  outcome: ToolResult,
  now: number,
): Promise<void> {
  if (!outcome.ok || !outcome.actions) return;
  const [row] = await db.$queryRaw<{ state: unknown }[]>`
    SELECT state FROM "RuntimeSession" WHERE id = ${sessionId} FOR UPDATE`;
  const state = StoredSituations.safeParse(row?.state).data;
  // The session has been deleted, or was stored in a format without situations.
  if (!state) return;
  const { active, events } = applySituationActions(situations, state.situations, outcome.actions, {
    by: "code",
    toolId,
  });
  await db.runtimeSession.updateMany({
    where: { id: sessionId },
    data: { version: { increment: 1 }, state: toJsonColumn({ ...state, situations: active }) },
  });
  await db.$executeRaw(buildSessionEventsInsertSql(sessionId, events, now));
}
