import pointers from "jsonpointer";
import type { ComponentProps, ReactNode } from "react";
import { Field, type FieldOption } from "@/app/_components/field";
import { InvokeForm } from "@/app/_components/post-form";
import type { ToolInputField } from "@/lib/runtime/tools/input-fields";
import type { JsonPointer } from "@/lib/runtime/tools/tool";
import type { Json, JsonObject } from "@/lib/shared/json";
import type { FieldError } from "@/lib/shared/result";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { formatTime24Hour } from "@/lib/shared/time/format-time";

const INPUT_TYPES_BY_FORMAT: NodeJS.Dict<string> = {
  date: "date",
  "date-time": "datetime-local",
  email: "email",
  uri: "url",
};

/** Longer text than this gets a text area. */
const MAX_SINGLE_LINE_CHARS = 250;

export function toFieldName(pointer: JsonPointer): string {
  return `arguments${pointer.replaceAll("/", ".")}`;
}

/** The path of a tool's form. `accountId` is the billing account that the linking page shows. */
export function getToolPath(
  toolId: string,
  accountId?: string,
  query: Record<string, string> = {},
): string {
  const search = new URLSearchParams({ ...query, ...(accountId && { accountId }) });
  return `/tools/${toolId}${search.size > 0 ? `?${search}` : ""}`;
}

function toInputText(value: Json | undefined): string | undefined {
  if (Array.isArray(value)) return value.map(toInputText).join("\n");
  return typeof value === "object" ? undefined : value?.toString();
}

function buildFieldOptions(schema: JsonObject): FieldOption[] | undefined {
  const values = schema.type === "boolean" ? [true, false] : schema.enum;
  if (!Array.isArray(values)) return undefined;
  const options = values.map((value) => ({
    value: toInputText(value) ?? "",
    label:
      typeof value === "boolean"
        ? value
          ? "Yes"
          : "No"
        : formatKeyAsLabel(toInputText(value) ?? ""),
  }));
  return [{ value: "", label: "Choose one" }, ...options];
}

function buildFieldProps({
  pointer,
  schema,
  required,
}: ToolInputField): ComponentProps<typeof Field> {
  const title =
    toInputText(schema.title) ?? formatKeyAsLabel(pointer.slice(pointer.lastIndexOf("/") + 1));
  const isList = schema.type === "array";
  const isNumber = schema.type === "number" || schema.type === "integer";
  const maxLength = typeof schema.maxLength === "number" ? schema.maxLength : undefined;
  return {
    name: toFieldName(pointer),
    label: required ? title : `${title} (optional)`,
    hint: toInputText(schema.description) ?? (isList ? "One on each line." : undefined),
    required,
    maxLength,
    type: INPUT_TYPES_BY_FORMAT[toInputText(schema.format) ?? ""],
    inputMode: isNumber ? "decimal" : undefined,
    rows: isList || (maxLength ?? 0) > MAX_SINGLE_LINE_CHARS ? 3 : undefined,
    options: buildFieldOptions(schema),
  };
}

function getDefaultValue(
  { pointer, schema }: ToolInputField,
  known: JsonObject,
  timeZone: string,
): string | undefined {
  const text = toInputText(pointers.get(known, pointer) as Json | undefined);
  const instant = schema.format === "date-time" ? Date.parse(text ?? "") : NaN;
  return Number.isNaN(instant)
    ? text
    : `${getLocalDate(instant, timeZone)}T${formatTime24Hour(instant, timeZone)}`;
}

interface Props {
  /** Dates with times are typed in the business's zone. */
  timeZone: string;
  tool: string;
  fields: ToolInputField[];
  known: JsonObject;
  accountId?: string;
  problems?: FieldError[];
}

/** A form made from a tool's input schema. */
export function ToolForm({
  tool,
  fields,
  known,
  accountId,
  timeZone,
  problems = [],
}: Props): ReactNode {
  return (
    <InvokeForm tool={tool} known={known} accountId={accountId} className="card space-y-5">
      <input type="hidden" name="timeZone" value={timeZone} />
      {fields.map((field) => (
        <Field
          key={field.pointer}
          {...buildFieldProps(field)}
          defaultValue={getDefaultValue(field, known, timeZone)}
          form={{ fields: problems, values: {} }}
        />
      ))}
      <button className="button w-full sm:w-auto">
        {fields.length > 0 ? "Continue" : "Show me"}
      </button>
    </InvokeForm>
  );
}
