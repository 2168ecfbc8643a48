import type { DbClient } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import { runPoolQuery } from "@/lib/platform/db/run-pool-query";
import { buildFlowPrompt } from "../flow/flow";
import { buildSessionEventsInsertSql } from "../session/session-event";
import { buildSessionCompareAndSwapSql } from "../session/session-repository";
import type { SessionState } from "../session/session-state";
import { getSessionIdentity } from "../tools/tool-catalog";
import type { Turn } from "./turn";
import type { FinalTurnDecision } from "./turn-decision";
import { describeReply, type TurnReply } from "./turn-result";

type SessionChanges = Pick<SessionState, "flow" | "last">;

/**
 * The common table expressions that store a turn. `swapped` has a row only if the compare-and-swap
 * succeeded, and every other write depends on it. `resultSummary` is for a call's timeline.
 */
export function buildTurnWritesSql(
  turn: Turn,
  changes: SessionChanges,
  resultSummary: string,
  condition?: Prisma.Sql,
): Prisma.Sql {
  const { actor, now, channel } = turn.context;
  const state = {
    ...turn.state,
    ...changes,
    catalogIdentity: getSessionIdentity(turn.catalog, changes.flow?.toolId),
    expiresAt: now + turn.catalog.limits.sessionTtlMs,
  };
  const writes = [
    Prisma.sql`swapped AS (${buildSessionCompareAndSwapSql(actor.sessionId, turn.version, state, condition)} RETURNING 1)`,
  ];
  const toolEvents =
    turn.performedToolId === null
      ? []
      : [{ kind: "tool", name: turn.performedToolId, text: resultSummary } as const];
  const events = [...toolEvents, ...turn.events];
  if (events.length > 0) {
    writes.push(
      Prisma.sql`events AS (${buildSessionEventsInsertSql(actor.sessionId, events, now, Prisma.sql`swapped`)})`,
    );
  }
  if (actor.kind === "call" && turn.version === 0) {
    writes.push(Prisma.sql`call AS (
      INSERT INTO "Call" (id, channel, "startedAt")
      SELECT ${actor.sessionId}, ${channel}, ${new Date(now)}::timestamp FROM swapped ON CONFLICT DO NOTHING)`);
  }
  return Prisma.join(writes, ", ");
}

function getSessionChanges({ state, isDetour }: Turn, decision: FinalTurnDecision): SessionChanges {
  if (decision.kind === "wait") return { flow: decision.flow, last: null };
  return {
    flow: decision.kind === "interim" || isDetour ? state.flow : null,
    last: decision.executionReference ?? decision.reply,
  };
}

/**
 * Stores `decision` in one statement and returns its reply, or null if the compare-and-swap failed.
 * `within` adds a write in the caller's transaction, which the caller must roll back on null.
 */
export async function commitTurn(
  turn: Turn,
  decision: FinalTurnDecision,
  within?: { db: DbClient; write: Prisma.Sql },
): Promise<TurnReply | null> {
  const reply =
    decision.kind === "wait" ? buildFlowPrompt(decision.flow, turn.context.now) : decision.reply;
  const writes = buildTurnWritesSql(turn, getSessionChanges(turn, decision), describeReply(reply));
  const extraWrite = within ? Prisma.sql`, extra AS (${within.write})` : Prisma.empty;
  const sql = Prisma.sql`WITH ${writes}${extraWrite} SELECT FROM swapped`;
  const swapped = within
    ? await within.db.$executeRaw(sql)
    : (await runPoolQuery(turn.db, sql)).rowCount;
  return swapped === 1 ? reply : null;
}
