import type { GrantProof } from "@/lib/platform/context/identification";
import type { Json, JsonObject } from "@/lib/shared/json";
import type { Flow, FlowOperation } from "../flow/flow";
import type { ActiveSituation } from "../situations/situations";
import type { TurnReply } from "../turn/turn-result";
import type { SessionQuota } from "./session-quota";

export interface TranscriptMessage {
  by: "customer" | "assistant";
  text: string;
  /** The name of the grant without which `text` is hidden. */
  shownWhile?: string;
  /** The output of the write that `text` reports, so that a page can detect later changes. */
  output?: Json;
}

export interface CompletedWrite {
  toolId: string;
  /** The tool's output when it ran. The record may have changed since. */
  data: Json;
  completedAt: number;
}

/** Chat's state between turns. Only the chat channel knows the format of `memory`. */
export interface StoredDialogue {
  memory: JsonObject;
  quickReplies?: string[];
  /** The last reply asked a question of its own, so chat does not show the flow's prompt. */
  isPromptHidden?: boolean;
}

interface ExpiringValue {
  value: Json;
  expiresAt: number;
}

/**
 * The state between turns, stored as one JSON value. `catalogIdentity` includes its format version.
 */
export interface SessionState {
  /** The actor's key. Another actor never sees this state. */
  owner: string;
  catalogIdentity: string;
  expiresAt: number;
  budget: SessionQuota;
  flow: Flow | null;
  references: Record<string, ExpiringValue>;
  grants: Record<string, ExpiringValue & { proof?: GrantProof }>;
  situations: ActiveSituation[];
  history: TranscriptMessage[];
  dialogue?: StoredDialogue;
  /** Excludes the writes of tools that require a grant, whose output must expire with it. */
  completed?: CompletedWrite;
  /** The last turn's reply, unless that was the flow's own prompt. */
  last: TurnReply | ExecutionReference | null;
}

/** Stored in place of a reply that can still change. The reply is read from the journal. */
export interface ExecutionReference {
  approvalKey: string;
  /** The approved operation, for offering new choices if it fails. */
  operation?: FlowOperation;
}

export function getExecutionReference({ last }: SessionState): ExecutionReference | null {
  return last && "approvalKey" in last ? last : null;
}

export function createEmptySession(
  owner: string,
  catalogIdentity: string,
  now: number,
): SessionState {
  return {
    owner,
    catalogIdentity,
    expiresAt: now,
    budget: { windowStartsAt: now, messages: 0, toolCalls: 0, totalMessages: 0 },
    flow: null,
    references: {},
    grants: {},
    situations: [],
    history: [],
    last: null,
  };
}

export function getActiveGrants({ grants }: SessionState, now: number): JsonObject {
  const activeGrants = Object.entries(grants).filter(([, { expiresAt }]) => expiresAt > now);
  return Object.fromEntries(activeGrants.map(([name, { value }]) => [name, value]));
}

export function listActiveProofs({ grants }: SessionState, now: number): GrantProof[] {
  return Object.values(grants).flatMap(({ proof, expiresAt }) =>
    proof && expiresAt > now ? [proof] : [],
  );
}
