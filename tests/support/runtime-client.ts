import assert from "node:assert/strict";
import type { Actor } from "@/lib/platform/context/actor";
import type { Runtime } from "@/lib/runtime/runtime";
import type { TurnResult } from "@/lib/runtime/turn/turn-result";
import type { JsonObject } from "@/lib/shared/json";

type SendTurn = (
  command: "invoke" | "select" | "confirm" | "cancel" | "chat",
  input: object,
) => Promise<TurnResult>;

/**
 * Builds turn methods over `send`. `choose` and `confirm` take their ids from the previous result.
 */
export function createTurnClient(send: SendTurn, current: () => Promise<TurnResult>) {
  const invoke = (tool: string, input?: JsonObject) => send("invoke", { tool, arguments: input });

  function choose(offer: TurnResult, label: string) {
    assert(offer.status === "needs_selection", `Not a choice: ${offer.message}`);
    const option = offer.selection.options.find((each) => each.label.startsWith(label));
    assert(option, `"${label}" is not among ${getOptionLabels(offer).join(", ")}`);
    return send("select", { selectionId: offer.selection.id, choice: option.id });
  }

  function confirm(preview: TurnResult) {
    assert(preview.status === "needs_confirmation", `Not a preview: ${preview.message}`);
    return send("confirm", { confirmationId: preview.confirmation.id });
  }

  /** Invokes a write that needs no choice, approves it, and returns its data. */
  async function complete(tool: string, input: JsonObject) {
    const result = await confirm(await invoke(tool, input));
    assert(result.status === "completed", `Not completed: ${result.message}`);
    return result.data;
  }

  return { send, current, invoke, choose, confirm, complete, cancel: () => send("cancel", {}) };
}

export function createRuntimeClient(runtime: Runtime, actor: Actor) {
  const send: SendTurn = (command, input) => runtime[command](actor, input as never);
  return { actor, ...createTurnClient(send, async () => (await runtime.view(actor)).result) };
}

export function getOptionLabels(offer: TurnResult) {
  assert(offer.status === "needs_selection", `Not a choice: ${offer.message}`);
  return offer.selection.options.map(({ label }) => label);
}

/** A result's error code, or else its status. */
export function getResultCode(result: TurnResult) {
  return result.status === "error" ? result.error.code : result.status;
}

/** A result without the parts that differ from one request to the next. */
export function stripResultMetadata(result: TurnResult) {
  return { ...result, requestId: undefined, sessionId: undefined, meta: undefined };
}
