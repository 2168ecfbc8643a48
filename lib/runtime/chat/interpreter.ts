import type { JsonObject } from "@/lib/shared/json";
import type { RuntimeError } from "../errors";
import type { CompletedWrite, StoredDialogue, TranscriptMessage } from "../session/session-state";
import type { PendingFlow } from "../session/session-view";
import type { Situation, SituationActions } from "../situations/situations";
import type { Tool, ToolContext } from "../tools/tool";
import type { TurnReply } from "../turn/turn-result";

export interface ModelToolCall {
  toolCallId: string;
  toolName: string;
  input: JsonObject;
}

export interface ModelResponse {
  text: string;
  call?: ModelToolCall;
  /** The ids of the options that the prompt listed. A retry may find another list pending. */
  optionIds?: string[];
  error?: RuntimeError;
}

/** The interpreter's view of a session, without secrets or server-only values. */
export interface InterpreterContext {
  context: ToolContext;
  history: TranscriptMessage[];
  pending: (PendingFlow & { prompt: TurnReply }) | null;
  /** The last reply that was not a prompt. */
  last: TurnReply | null;
  /** The session's latest successful local write, whichever button approved it. */
  completed: CompletedWrite | null;
  /** The `memory` of the previous turn's result. */
  memory: JsonObject;
  tools: ReadonlyMap<string, Tool>;
  isOffered(tool: Tool): boolean;
  /** The situations whose instructions apply now, and those that a model may start or resolve. */
  situations(): Record<"applying" | "startable" | "resolvable", Situation[]>;
  changeSituations(actions: SituationActions): void;
  /**
   * Runs `send`, or returns null if the session has reached its limit of model calls. A retry of
   * the turn gets the earlier attempt's responses, in order, without calling `send`.
   */
  callModel(send: () => Promise<ModelResponse>): Promise<ModelResponse | null>;
}

/** The actions that a message can propose. Only a button click can confirm. */
export type ProposedAction =
  /** With `isDetour`, the tool replies without replacing the pending flow. */
  | { kind: "invoke"; tool: string; arguments: JsonObject; isDetour?: boolean }
  | { kind: "choose"; choice: string }
  | { kind: "resume" }
  /** `message` replaces the default reply. */
  | { kind: "cancel"; message?: string }
  | { kind: "say" }
  | { kind: "refuse"; error: RuntimeError };

/** The answer to a question that came with another request: `say`, then the result of `read`. */
export interface SideAnswer {
  say?: string;
  read?: { tool: string; arguments: JsonObject };
}

export interface InterpreterResult {
  proposal: ProposedAction;
  /** Answered in order before `proposal`. They cannot change the pending flow. */
  sideAnswers?: SideAnswer[];
  /** Text to prepend to the reply or, for a `say` proposal, the whole reply. */
  say?: string;
  /** Text to append to the reply. */
  closing?: string;
  /** The rules could not account for some words, so a model, if there is one, is asked instead. */
  isUnsure?: boolean;
  /** `say` asks a question that comes before the pending flow's prompt. */
  isPromptHidden?: boolean;
  /** Requests that this one implies, to be served after its flow ends. */
  followUpMessages?: string[];
  /** Button labels. A button sends its label as a message. */
  quickReplies?: string[];
  /** Stored in the session for the next turn. It must not contain secrets. */
  memory?: JsonObject;
  /** An earlier message, to be handled again if this proposal obtains a grant. */
  returnTo?: string;
  /** Generates text about a read tool's result. */
  comment?(reply: TurnReply): Promise<string | undefined>;
}

/** Parses messages into proposals and formats replies. The runtime validates every proposal. */
export interface ChatInterpreter {
  /** Masks secrets before the message is stored or sent to a model. */
  mask(message: string, pendingToolId: string | null, memory: JsonObject): string;
  interpret(message: string, context: InterpreterContext): Promise<InterpreterResult>;
  /** Whether `memory` has a request that can start once no flow is pending. */
  hasQueuedRequest(memory: JsonObject): boolean;
  interpretQueuedRequest(context: InterpreterContext): Promise<InterpreterResult>;
  /** Returns what remains of `memory` after a form or a button has changed the flow. */
  discardQuestion(memory: JsonObject): StoredDialogue;
  /** Returns what remains of `memory` after the "Start over" button. */
  resetDialogue(memory: JsonObject): StoredDialogue;
  phrase: (reply: TurnReply, tool: Tool | undefined) => string;
}
