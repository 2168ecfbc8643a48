import type { ReactNode } from "react";
import { Badge } from "@/app/_components/badge";
import { Field, RadioGroup, type FormState } from "@/app/_components/field";
import { PostForm } from "@/app/_components/post-form";
import { Section } from "@/app/_components/section";
import {
  formatValueOption,
  type ImportQuestion,
  type ImportReport,
  type StoredImport,
} from "@/lib/features/imports";
import { formatCount } from "@/lib/shared/text/format-count";
import { ROW_NOUN } from "../_labels";
import { formatRowError } from "../_row-sections";
import { DataTable } from "./_data-table";

interface QuestionProps {
  name: string;
  question: ImportQuestion;
  today: string;
  form: FormState | null;
}

function QuestionField({ name, question, today, form }: QuestionProps): ReactNode {
  const { input, choices } = question;
  const message = formatRowError(question.message);
  // No default, because a suggested date would let an old file pass as today's.
  if (input === "date")
    return (
      <Field
        name={name}
        type="date"
        label={message}
        max={today}
        required
        form={form}
        className="max-w-56"
      />
    );
  if (input === "one")
    return (
      <RadioGroup name={name} legend={message} options={choices} checked={form?.values[name]} />
    );
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="mb-2 font-medium">{message}</legend>
      {choices.map(({ value, label }) => (
        <label key={value} className="choice">
          <input
            type="checkbox"
            name={name}
            value={value}
            className="size-5 shrink-0 accent-accent"
          />
          <span className="min-w-0">{label}</span>
        </label>
      ))}
    </fieldset>
  );
}

function ValueFields({ field, report }: { field: string; report: ImportReport }): ReactNode {
  const fieldValues = report.values[field];
  if (!fieldValues) return null;
  const { label, choices, values } = fieldValues;
  const sorted = values
    .map((value, index) => ({ ...value, name: `answers.${field}-${index}` }))
    .sort(
      (left, right) =>
        Number(left.target !== null) - Number(right.target !== null) || right.count - left.count,
    );
  return (
    <Section title={label}>
      <div aria-hidden className="hidden grid-cols-2 gap-x-6 text-sm text-muted sm:grid">
        <span>In the file</span>
        <span>Becomes</span>
      </div>
      <ul className="divide-y divide-line">
        {sorted.map(({ name, text, count, target }) => (
          <li
            key={name}
            className="grid items-center gap-x-6 gap-y-2 py-3 first:pt-0 last:pb-0 sm:grid-cols-2"
          >
            <div className="flex min-w-0 flex-wrap items-center gap-x-3 gap-y-1">
              <label htmlFor={name} className="min-w-0 font-medium">
                <bdi>{text}</bdi>
              </label>
              <span className="text-sm text-muted">{formatCount(count, ROW_NOUN)}</span>
              {target === null && <Badge tone="caution">Needs an answer</Badge>}
              {formatValueOption(field, text) in report.remembered && (
                <Badge tone="accent">Remembered</Badge>
              )}
            </div>
            <select id={name} name={name} defaultValue={target ?? ""} required className="input">
              {target === null && <option value="">Choose</option>}
              {choices.map((choice) => (
                <option key={choice.value} value={choice.value}>
                  {choice.label}
                </option>
              ))}
            </select>
          </li>
        ))}
      </ul>
    </Section>
  );
}

interface Props {
  upload: StoredImport;
  report: ImportReport;
  today: string;
  form: FormState | null;
}

/** The field names are the keys of `OptionsRevision.answers`. */
export function ImportAnswersForm({
  upload: { id, version },
  report,
  today,
  form,
}: Props): ReactNode {
  const isMapped = (field: string): number =>
    Number(report.values[field]?.values.every(({ target }) => target !== null));
  const fields = Object.keys(report.values).sort((left, right) => isMapped(left) - isMapped(right));
  return (
    <PostForm
      action={`/api/staff/imports/uploads/${id}/check`}
      hidden={{ version }}
      className="space-y-6"
    >
      {report.questions.length > 0 && (
        <Section title={report.questions.length === 1 ? "One question" : "Questions"}>
          <div className="max-w-2xl space-y-6">
            {report.questions.map((question, index) => (
              <QuestionField
                key={index}
                name={`answers.question-${index}`}
                {...{ question, today, form }}
              />
            ))}
          </div>
        </Section>
      )}
      {fields.map((field) => (
        <ValueFields key={field} field={field} report={report} />
      ))}
      <div className="actions">
        <button className="button">Continue</button>
      </div>
    </PostForm>
  );
}

const VALUE_COLUMNS = [{ label: "In the file" }, { label: "Becomes" }, { label: "Rows" }];

/** The mapped values, read-only. */
export function ImportValueTable({
  report,
  changeHref,
}: {
  report: ImportReport;
  changeHref?: string;
}): ReactNode {
  const rows = Object.values(report.values).flatMap(({ label, choices, values }) =>
    values.map(({ text, count, target }) => [
      `${label}: ${text}`,
      choices.find(({ value }) => value === target)?.label ?? "",
      count.toLocaleString("en-US"),
    ]),
  );
  if (rows.length === 0) return null;
  return (
    <Section title="How the file's words are matched">
      <DataTable label="Matches" columns={VALUE_COLUMNS} rows={rows} />
      {changeHref && (
        <a href={changeHref} className="link inline-block py-1 text-sm">
          Change matches
        </a>
      )}
    </Section>
  );
}
