import {
  ACCOUNT_GRANT,
  getActorKey,
  VERIFIED_ACCOUNT_SITUATION,
  type Actor,
} from "@/lib/platform/context/actor";
import { createRuntimeError, type RuntimeError } from "../errors";
import type { JournalEntry, JournalLock } from "../journal/journal-entry";
import type { RuntimeServices } from "../runtime-services";
import type { SessionEvent } from "../session/session-event";
import { consumeToolCallQuota } from "../session/session-quota";
import { loadSession, type JournalKeys } from "../session/session-repository";
import {
  createEmptySession,
  getActiveGrants,
  listActiveProofs,
  getExecutionReference,
  type SessionState,
} from "../session/session-state";
import type { SituationActions } from "../situations/situations";
import type { ToolContext, ToolFailure } from "../tools/tool";
import { getSessionIdentity } from "../tools/tool-catalog";

/** One attempt at one command. `state` is a draft until the compare-and-swap succeeds. */
export interface Turn extends RuntimeServices {
  context: ToolContext;
  version: number;
  state: SessionState;
  /** Set if the stored session had expired or had another `catalogIdentity`. */
  expired: RuntimeError | null;
  /** This actor's existing execution for `keys.approvalKey`. */
  execution: JournalEntry | null;
  /** Shared by all attempts at the command. */
  keys: JournalKeys;
  lock: JournalLock | null;
  toolCalls: number;
  /** The turn's tool replies without ending the pending flow, even if it writes. */
  isDetour?: boolean;
  /** Inserted together with the session's update. */
  events: SessionEvent[];
  /** The `actions` of the latest tool or dependency result that had any. */
  actions?: SituationActions;
  /** Situations resolved in this turn, whose instructions still apply to its reply. */
  recentlyResolved: string[];
  /** The tool of a `perform` command, which counts as approved by the caller. */
  performedToolId: string | null;
  /** The client's deadline, in epoch milliseconds. */
  responseDeadlineAt: number;
}

function toApprovalReference(state: SessionState | null): SessionState["last"] {
  const last = state && getExecutionReference(state);
  return last && { approvalKey: last.approvalKey };
}

/** A bill link's check verifies its account before the first turn, for the session's lifetime. */
function getInitialVerification(
  actor: Actor,
): Partial<Pick<SessionState, "grants" | "situations">> {
  if (actor.kind !== "bill_link") return {};
  return {
    grants: { [ACCOUNT_GRANT]: { value: actor.id, expiresAt: actor.expiresAt } },
    situations: [{ name: VERIFIED_ACCOUNT_SITUATION, by: "code" }],
  };
}

export async function loadTurn(
  services: RuntimeServices,
  actor: Actor,
  keys: JournalKeys,
  isInChat = false,
): Promise<Turn> {
  const { db, catalog, transportRegistry, caseGateway, clock } = services;
  const stored = await loadSession(db, actor.sessionId, keys);
  const now = clock();
  const owner = getActorKey(actor);
  const ownState = stored.state?.owner === owner ? stored.state : null;
  const isActiveSession =
    ownState !== null &&
    ownState.expiresAt > now &&
    ownState.catalogIdentity === getSessionIdentity(catalog, ownState.flow?.toolId);
  // An expired session keeps only its reference to the last execution.
  const state = isActiveSession
    ? ownState
    : {
        ...createEmptySession(owner, catalog.identity, now),
        ...getInitialVerification(actor),
        last: toApprovalReference(ownState),
      };
  const channel = actor.kind === "call" ? actor.channel : isInChat ? "chat" : "web";
  return {
    db,
    catalog,
    transportRegistry,
    caseGateway,

    clock,
    context: {
      db,
      actor,
      now,
      channel,
      transports: transportRegistry.transports,
      grants: getActiveGrants(state, now),
      proofs: listActiveProofs(state, now),
      getTranscript: () => state.history,
    },
    version: stored.version,
    state,
    expired:
      ownState && !isActiveSession
        ? createRuntimeError("SESSION_EXPIRED", { retry: ownState.flow?.origin })
        : null,
    execution: stored.execution?.actor === owner ? stored.execution : null,
    keys,
    lock: stored.lock,
    toolCalls: 0,
    events: [],
    recentlyResolved: [],
    performedToolId: null,
    responseDeadlineAt: Infinity,
  };
}

/** Runs `call` unless `maxSteps` or the session's tool call quota is exhausted. */
export async function callToolWithinQuota<T>(
  turn: Turn,
  call: () => Promise<T>,
): Promise<T | ToolFailure> {
  const { limits } = turn.catalog;
  const error =
    turn.toolCalls >= limits.maxSteps
      ? createRuntimeError("DEPENDENCY_LIMIT")
      : consumeToolCallQuota(turn.state.budget, limits, turn.context.now);
  if (error) return { ok: false, error };
  turn.toolCalls += 1;
  return call();
}
