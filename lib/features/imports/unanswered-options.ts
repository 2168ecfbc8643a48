import type { FieldError } from "@/lib/shared/result";
import { formatValueOption } from "./flat-options";
import type { Choice, ImportFindings } from "./import-findings";

/** Limits the choices named in one message. The report has all of them. */
const MAX_NAMED_CHOICES = 20;

function formatChoices(choices: Choice[]): string {
  const names = choices
    .slice(0, MAX_NAMED_CHOICES)
    .map(({ value, label }) => (value === label ? `"${value}"` : `"${value}" (${label})`));
  return names.length === 0 ? "" : ` Choices: ${names.join(", ")}.`;
}

/** Each open question and unmapped value. `field` is the flat option that answers it. */
export function listUnansweredOptions({ questions, values }: ImportFindings): FieldError[] {
  return [
    ...questions.map(({ option, message, choices }) => ({
      field: option,
      message: message + formatChoices(choices),
    })),
    ...Object.entries(values).flatMap(([field, { label, choices, values }]) =>
      values
        .filter(({ target }) => target === null)
        .map(({ text }) => ({
          field: formatValueOption(field, text),
          message: `${label} "${text}" is not mapped.${formatChoices(choices)}`,
        })),
    ),
  ];
}
