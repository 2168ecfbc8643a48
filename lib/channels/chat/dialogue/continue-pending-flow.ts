import pointers from "jsonpointer";
import { getRestartArguments } from "@/lib/features/booking";
import type { InterpreterContext, InterpreterResult } from "@/lib/runtime/chat/interpreter";
import { listInputFields } from "@/lib/runtime/tools/input-fields";
import type { Tool } from "@/lib/runtime/tools/tool";
import type { SelectionPrompt } from "@/lib/runtime/turn/turn-result";
import type { JsonObject } from "@/lib/shared/json";
import { formatMinuteOfDay } from "@/lib/shared/time/format-time";
import type { ParsedMessage } from "../parsed-message";
import { findUniqueMatch } from "../parsing/match-names";
import { extractArguments } from "./extract-arguments";
import { proposeInvocation } from "./route-billing";

type PendingChatFlow = NonNullable<InterpreterContext["pending"]>;

export const CONFIRM_BUTTON_PROMPT =
  "Typing never confirms anything. If this is right, press its button.";

export function proposeResume(say?: string): InterpreterResult {
  return { proposal: { kind: "resume" }, say };
}

/** Applies `changes` to the current arguments, and removes the arguments that they supersede. */
export function mergeArguments(currentArguments: JsonObject, changes: JsonObject): JsonObject {
  const supersededArguments = {
    ...(changes.plan && { monthly_amount: undefined, payment_amount: undefined }),
    ...(changes.person && { name: undefined, phone: undefined }),
    ...(changes.name && { person: undefined }),
    // `answers` belong to one attendee and one service.
    ...(["person", "name", "service"].some(
      (name) => changes[name] !== undefined && changes[name] !== currentArguments[name],
    ) && { answers: undefined }),
    ...((changes.time ?? changes.earliest_time ?? changes.before_time) !== undefined && {
      time: undefined,
      earliest_time: undefined,
      before_time: undefined,
    }),
  };
  return { ...currentArguments, ...supersededArguments, ...changes };
}

/** Invokes the pending tool again with `changes`, which discards its earlier selections. */
export function amendPendingFlow(
  pending: PendingChatFlow,
  tool: Tool,
  changes: JsonObject,
): InterpreterResult {
  const currentArguments = {
    ...pending.arguments,
    ...(tool.isBuiltIn && getRestartArguments(pending)),
  };
  return proposeInvocation(tool.id, mergeArguments(currentArguments, changes));
}

function formatTimeLabel(time: string): string {
  const [hours = 0, minutes = 0] = time.split(":").map(Number);
  return formatMinuteOfDay(hours * 60 + minutes);
}

function findSelectedOption(
  { options }: SelectionPrompt,
  { analysis, message }: ParsedMessage,
): SelectionPrompt["options"][number] | undefined {
  const { ordinal, time, date, bound } = analysis;
  if (ordinal !== undefined && ordinal !== 0)
    return options.at(ordinal > 0 ? ordinal - 1 : ordinal);
  if (time !== undefined && date === undefined && !bound) {
    const atTime = options.filter(
      ({ label }) => ` ${label}`.includes(` ${formatTimeLabel(time)}`) || label.includes(time),
    );
    if (atTime.length === 1) return atTime[0];
  }
  return findUniqueMatch(message, options, ({ label }) => label);
}

/** If the only missing input is a free-text string, the masked message is its value. */
function extractFreeTextArgument(
  tool: Tool,
  { prompt }: PendingChatFlow,
  { masked, analysis }: ParsedMessage,
): JsonObject {
  const [pointer, ...others] = prompt.status === "needs_input" ? prompt.missing : [];
  const schema = listInputFields(tool).find((field) => field.pointer === pointer)?.schema;
  const isText = schema?.type === "string" && schema.format !== "date" && schema.enum === undefined;
  const input: JsonObject = {};
  if (pointer && others.length === 0 && isText && ["unknown", "inform"].includes(analysis.act))
    pointers.set(input, pointer, masked);
  return input;
}

/** Interprets the message as an answer to `pending` or a correction of it. Returns null otherwise. */
export async function continuePendingFlow(
  pending: PendingChatFlow,
  tool: Tool,
  parsed: ParsedMessage,
): Promise<InterpreterResult | null> {
  const { prompt } = pending;
  if (tool.hasSecretInput) return null;
  const changes = await extractArguments(tool, parsed, pending.arguments);
  if (prompt.status === "needs_selection") {
    const selectedOption = findSelectedOption(prompt.selection, parsed);
    if (selectedOption && !(changes.service && changes.time))
      return { proposal: { kind: "choose", choice: selectedOption.id } };
    if (parsed.analysis.ordinal !== undefined)
      return proposeResume(`There are ${prompt.selection.options.length} to choose from.`);
  }
  const input =
    Object.keys(changes).length > 0 ? changes : extractFreeTextArgument(tool, pending, parsed);
  return Object.keys(input).length > 0 ? amendPendingFlow(pending, tool, input) : null;
}
