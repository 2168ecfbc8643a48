import type { Actor } from "@/lib/platform/context/actor";
import type { JsonObject } from "@/lib/shared/json";
import { getVisibleTranscript } from "../chat/transcript";
import type { Flow } from "../flow/flow";
import type { RuntimeServices } from "../runtime-services";
import { checkToolAccess } from "../tools/authorize-tool";
import { toTurnResult } from "../turn/to-turn-result";
import { loadTurn } from "../turn/turn";
import type { TurnReply, TurnResult } from "../turn/turn-result";
import type { TranscriptMessage } from "./session-state";
import { loadVisibleReplies } from "./visible-replies";

/** The session as pages render it. Only `result` may be sent to a client unchanged. */
export interface SessionView {
  /** The pending flow's prompt or, with none pending, the last reply. */
  result: TurnResult;
  /** True if there is no prompt and no last reply; `result` is then a placeholder. */
  isIdle: boolean;
  /** The last turn's reply if it left the flow pending, such as a stale click's error. */
  interimReply: TurnReply | null;
  pending: PendingFlow | null;
  /** `interimReply` is a question that chat shows in place of `result`. */
  isPromptHidden: boolean;
  /** The transcript, excluding `result` and `interimReply`. */
  history: TranscriptMessage[];
  /** The active grants, which pages pass on in their context. */
  grants: JsonObject;
  /** The ids of the tools that may be used now. */
  offered: string[];
}

export interface PendingFlow {
  toolId: string;
  /** The input so far, to be submitted again with the next step. */
  arguments: JsonObject;
  /** The grants that the flow started under, to be submitted again with the next step. */
  expectedGrants?: Record<string, string>;
  /** Each dependency's selected item, by tool id. It is server-only: never render it unfiltered. */
  picked: JsonObject;
  /** The id of the read tool that provides the pending selection's options. */
  choosingFrom: string | null;
}

const IDLE_REPLY: TurnReply = {
  status: "completed",
  data: null,
  message: "Nothing is in progress.",
};

/** Read-only: it neither changes the session nor extends its expiry. */
export async function getSessionView(
  services: RuntimeServices,
  actor: Actor,
): Promise<SessionView> {
  const startedAt = performance.now();
  const turn = await loadTurn(services, actor, {});
  const { flow } = turn.state;
  const { current, interimReply } = await loadVisibleReplies(turn);
  const tools = [...turn.catalog.tools.values()];
  return {
    result: toTurnResult(current ?? IDLE_REPLY, turn, { startedAt }),
    isIdle: current === null,
    interimReply,
    pending: flow && toPendingFlow(flow),
    isPromptHidden: interimReply !== null && turn.state.dialogue?.isPromptHidden === true,
    history: getVisibleTranscript(turn),
    grants: turn.context.grants ?? {},
    offered: tools.filter((tool) => !checkToolAccess(turn, tool)).map(({ id }) => id),
  };
}

export function toPendingFlow({ toolId, input, origin, resolved, step }: Flow): PendingFlow {
  const picked = Object.entries(resolved).map(
    ([key, resolution]) => [key.slice(key.lastIndexOf("/") + 1), resolution.picked] as const,
  );
  return {
    toolId,
    arguments: input,
    expectedGrants: origin.expectedGrants,
    picked: Object.fromEntries(picked),
    choosingFrom: step.kind === "selection" ? step.source.toolId : null,
  };
}
