import pointers from "jsonpointer";
import { findPhoneNumbersInText, isSupportedCountry } from "libphonenumber-js/min";
import { formatPlanKey } from "@/lib/features/billing";
import { listInputFields, type ToolInputField } from "@/lib/runtime/tools/input-fields";
import type { Tool } from "@/lib/runtime/tools/tool";
import type { Json, JsonObject } from "@/lib/shared/json";
import type { ParsedMessage } from "../parsed-message";
import { findUniqueMatch } from "../parsing/match-names";
import { getProposedAmount, selectPlanByFrequency } from "./select-plan";

type ArgumentValue = Json | undefined;

export const APPOINTMENT_REFERENCE_PATTERN = /\bAPT[- ]?[0-9A-Z]{8}\b/i;

/** Extractors by input name, for inputs that have the same meaning in every tool. */
const VALUE_EXTRACTORS: NodeJS.Dict<
  (parsed: ParsedMessage) => ArgumentValue | Promise<ArgumentValue>
> = {
  time: ({ analysis }) => (analysis.bound ? undefined : analysis.time),
  plan: ({ analysis: { payments } }) => payments && formatPlanKey(payments),
  monthly_amount: getProposedAmount,
  payment_number: ({ analysis: { ordinal = 0 } }) => (ordinal > 0 ? ordinal : undefined),
  amount: ({ analysis }) => analysis.amount,
  appointment: ({ message }) => APPOINTMENT_REFERENCE_PATTERN.exec(message)?.[0],
  phone: ({ message, business: { country } }) =>
    /\d{3}/.test(message)
      ? findPhoneNumbersInText(message, {
          defaultCountry: isSupportedCountry(country) ? country : undefined,
          extended: true,
        })[0]?.number.number
      : undefined,
};

function extractValueBySchema(
  { schema }: ToolInputField,
  { message, analysis }: ParsedMessage,
  isOnlyNumber: boolean,
): ArgumentValue {
  if (Array.isArray(schema.enum))
    return findUniqueMatch(message, schema.enum, (value) => JSON.stringify(value));
  if (schema.format === "date") return analysis.date;
  const isNumber = schema.type === "integer" || schema.type === "number";
  return isNumber && isOnlyNumber ? (analysis.number ?? analysis.amount) : undefined;
}

/**
 * Extracts `tool`'s arguments from the message. A date goes to the first date input without a
 * value.
 */
export async function extractArguments(
  tool: Tool,
  parsed: ParsedMessage,
  currentArguments: JsonObject = {},
): Promise<JsonObject> {
  const fields = listInputFields(tool);
  const dates = fields.filter(({ schema }) => schema.format === "date");
  const dateField =
    dates.find(({ pointer }) => pointers.get(currentArguments, pointer) === undefined) ?? dates[0];
  const isOnlyNumber =
    fields.filter(({ schema }) => schema.type === "integer" || schema.type === "number").length ===
    1;
  const input: JsonObject = {};
  for (const field of fields.filter((each) => !dates.includes(each) || each === dateField)) {
    const name = field.pointer.slice(1);
    const extractValue = Object.hasOwn(VALUE_EXTRACTORS, name) && VALUE_EXTRACTORS[name];
    const value = extractValue
      ? await extractValue(parsed)
      : extractValueBySchema(field, parsed, isOnlyNumber);
    if (value !== undefined) pointers.set(input, field.pointer, value);
  }
  const hasInput = (name: string): boolean =>
    tool.isBuiltIn === true && fields.some(({ pointer }) => pointer === `/${name}`);
  return {
    ...input,
    ...(hasInput("plan") && (await selectPlanByFrequency(parsed, currentArguments))),
  };
}
