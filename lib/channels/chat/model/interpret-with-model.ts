import { generateText, type LanguageModel, type ModelMessage } from "ai";
import { findAgentTool } from "@/lib/channels/agent/agent-tool-name";
import { normalizeAgentArguments } from "@/lib/channels/agent/normalize-arguments";
import { validateStorableJson } from "@/lib/platform/db/validate-storable-json";
import { getLogger } from "@/lib/platform/telemetry/logger";
import type {
  InterpreterResult,
  ModelResponse,
  ModelToolCall,
} from "@/lib/runtime/chat/interpreter";
import { createRuntimeError } from "@/lib/runtime/errors";
import { isJsonObject, type Json } from "@/lib/shared/json";
import { amendPendingFlow } from "../dialogue/continue-pending-flow";
import type { ParsedMessage } from "../parsed-message";
import {
  buildModelMessages,
  buildSessionToolSet,
  buildSystemPrompt,
  CHOOSE_OPTION_TOOL,
  ENTER_SITUATION_TOOL,
  RESOLVE_SITUATION_TOOL,
} from "./model-prompt";
import { sanitizeModelText } from "./sanitize-model-text";

export interface ChatModel {
  model: LanguageModel;
  /** The total for all model calls of one message. */
  timeoutMs: number;
}

/** Allows two situation changes and one tool call. */
const MAX_STEPS = 3;
const MAX_OUTPUT_TOKENS = 1000;
const MAX_RESULT_CHARS = 4000;

type ModelStep = (messages: ModelMessage[]) => Promise<ModelResponse>;

function buildToolCallMessages(
  { toolCallId, toolName, input }: ModelToolCall,
  result: Json,
): ModelMessage[] {
  const output = {
    type: "text",
    value: JSON.stringify(result).slice(0, MAX_RESULT_CHARS),
  } as const;
  return [
    { role: "assistant", content: [{ type: "tool-call", toolCallId, toolName, input }] },
    { role: "tool", content: [{ type: "tool-result", toolCallId, toolName, output }] },
  ];
}

async function requestCompletion(
  { model }: ChatModel,
  parsed: ParsedMessage,
  messages: ModelMessage[],
  abortSignal: AbortSignal,
): Promise<ModelResponse> {
  const { text, toolCalls } = await generateText({
    ...{ model, messages, abortSignal },
    instructions: buildSystemPrompt(parsed),
    tools: buildSessionToolSet(parsed),
    maxOutputTokens: MAX_OUTPUT_TOKENS,
    // A retry would add latency, and the page's buttons remain usable.
    maxRetries: 0,
  });
  // The SDK sets `invalid` on a call to an unknown tool, or one whose input is not JSON.
  const [first] = toolCalls;
  if (!first) return { text };
  const input: unknown = first.input;
  if (first.invalid || !isJsonObject(input) || validateStorableJson(input)) return { text: "" };
  const prompt = parsed.session.pending?.prompt;
  const options = prompt?.status === "needs_selection" ? prompt.selection.options : [];
  return { text, call: { ...first, input }, optionIds: options.map(({ id }) => id) };
}

function createModelStep(model: ChatModel, parsed: ParsedMessage): ModelStep {
  const signal = AbortSignal.timeout(model.timeoutMs);
  function toErrorResponse(error: unknown): ModelResponse {
    getLogger().warn({ error }, "model failed");
    const code = signal.aborted ? "MODEL_TIMEOUT" : "MODEL_PROVIDER_ERROR";
    return { text: "", error: createRuntimeError(code) };
  }
  return async (messages) =>
    (await parsed.session.callModel(() =>
      requestCompletion(model, parsed, messages, signal).catch(toErrorResponse),
    )) ?? { text: "" };
}

/** Converts a tool call to a proposal with normalized arguments, which the runtime validates again. */
function toInterpretation(
  { toolName, input }: ModelToolCall,
  optionIds: string[],
  { session }: ParsedMessage,
): InterpreterResult | null {
  const { pending } = session;
  if (toolName === CHOOSE_OPTION_TOOL && pending?.prompt.status === "needs_selection") {
    const choice = optionIds[Number(input.number) - 1];
    return choice === undefined ? null : { proposal: { kind: "choose", choice } };
  }
  const tool = findAgentTool(session.tools, toolName);
  if (!tool) return null;
  const toolArguments = tool.hasSecretInput ? {} : normalizeAgentArguments(tool, input);
  if (pending?.toolId === tool.id) return amendPendingFlow(pending, tool, toolArguments);
  return {
    proposal: {
      kind: "invoke",
      tool: tool.id,
      arguments: toolArguments,
      isDetour: tool.kind === "read",
    },
  };
}

/** Asks the model about a message that no rule matched. Returns null if its response is unusable. */
export async function interpretWithModel(
  model: ChatModel,
  parsed: ParsedMessage,
): Promise<InterpreterResult | null> {
  const callModel = createModelStep(model, parsed);
  const messages = buildModelMessages(parsed);
  for (let stepIndex = 0; stepIndex < MAX_STEPS; stepIndex += 1) {
    const { text, call, optionIds = [], error } = await callModel(messages);
    if (error) return { proposal: { kind: "refuse", error } };
    if (!call) {
      const say = sanitizeModelText(text);
      return say === undefined
        ? null
        : { proposal: { kind: parsed.session.pending ? "resume" : "say" }, say };
    }
    if (call.toolName !== ENTER_SITUATION_TOOL && call.toolName !== RESOLVE_SITUATION_TOOL) {
      const proposed = toInterpretation(call, optionIds, parsed);
      // Only text is used after a tool result. Further tool calls are ignored.
      const comment: InterpreterResult["comment"] = async (reply) => {
        const data = reply.status === "completed" ? reply.data : null;
        const response = await callModel([...messages, ...buildToolCallMessages(call, data)]);
        return sanitizeModelText(response.text);
      };
      return proposed && { ...proposed, comment };
    }
    const name = typeof call.input.name === "string" ? call.input.name.slice(0, 100) : "";
    parsed.session.changeSituations(
      call.toolName === ENTER_SITUATION_TOOL ? { situation: name } : { resolve_situation: name },
    );
    messages.push(...buildToolCallMessages(call, "Noted."));
  }
  return null;
}
