import type { Actor, CallActor } from "@/lib/platform/context/actor";
import type { ChatInterpreter } from "./chat/interpreter";
import type { RuntimeServices } from "./runtime-services";
import { getSessionView, type SessionView } from "./session/session-view";
import type { ToolCatalog } from "./tools/tool-catalog";
import { runTurn, type TurnResponse } from "./turn/run-turn";
import type {
  ApproveInput,
  ChatInput,
  CommandOrigin,
  ConfirmInput,
  InvokeInput,
  PerformInput,
  SelectInput,
  TurnCommand,
} from "./turn/turn-commands";
import type { TurnResult } from "./turn/turn-result";

/** The entry point for every channel. It keeps no state in memory between calls. */
export interface Runtime {
  catalog: ToolCatalog;
  /** Starts a tool in place of the pending flow. If that fails, the pending flow stays. */
  invoke(actor: Actor, input: InvokeInput & CommandOrigin): Promise<TurnResult>;
  select(actor: Actor, input: SelectInput & CommandOrigin): Promise<TurnResult>;
  /** Executes the previewed write, at most once for each `confirmationId`. */
  confirm(actor: Actor, input: ConfirmInput & CommandOrigin): Promise<TurnResult>;
  /** `invoke` and `confirm` in one turn, at most once for each `nonce` and input. */
  approve(actor: Actor, input: ApproveInput & CommandOrigin): Promise<TurnResult>;
  /** Drops the pending flow and the published references. It undoes nothing. */
  cancel(actor: Actor, origin?: CommandOrigin): Promise<TurnResult>;
  /** Routes a chat message to a tool or to the pending step. It can never confirm. */
  chat(actor: Actor, input: ChatInput): Promise<TurnResult>;
  /** For a phone or MCP agent, whose request is the approval. A repeated request writes once. */
  perform(actor: CallActor, input: PerformInput): Promise<TurnResponse>;
  view(actor: Actor): Promise<SessionView>;
}

export function createRuntime(services: RuntimeServices, interpreter: ChatInterpreter): Runtime {
  const runCommand = async (actor: Actor, command: TurnCommand): Promise<TurnResult> =>
    (await runTurn(services, interpreter, actor, command)).result;
  return {
    catalog: services.catalog,
    invoke: (actor, input) => runCommand(actor, { kind: "invoke", ...input }),
    select: (actor, input) => runCommand(actor, { kind: "select", ...input }),
    confirm: (actor, input) => runCommand(actor, { kind: "confirm", ...input }),
    approve: (actor, input) => runCommand(actor, { kind: "approve", ...input }),
    cancel: (actor, origin) => runCommand(actor, { kind: "cancel", ...origin }),
    chat: (actor, input) => runCommand(actor, { kind: "chat", ...input }),
    perform: (actor, input) => runTurn(services, interpreter, actor, { kind: "perform", ...input }),
    view: (actor) => getSessionView(services, actor),
  };
}
