import type { ReactNode } from "react";
import { Field, type FieldOption, type FormState } from "@/app/_components/field";
import { PostForm } from "@/app/_components/post-form";
import { importers, type StoredImport } from "@/lib/features/imports";

const FORMAT_FIELDS = [
  {
    name: "dateOrder",
    label: "Order of dates",
    choices: { "month-first": "03/04 is March 4", "day-first": "03/04 is April 3" },
  },
  { name: "decimal", label: "Decimal mark", choices: { point: "1,234.50", comma: "1.234,50" } },
  {
    name: "encoding",
    label: "Encoding, if accents look wrong",
    choices: { "utf-8": "UTF-8", "windows-1252": "Windows", macintosh: "Macintosh" },
  },
] as const;

function buildFormatOptions(choices: Record<string, string>): FieldOption[] {
  const all = Object.entries({ "": "As the file shows", ...choices });
  return all.map(([value, label]) => ({ value, label }));
}

interface Props {
  upload: StoredImport;
  form: FormState | null;
}

export function ImportOptionsForm({ upload, form }: Props): ReactNode {
  const { id, kind, version, options, report } = upload;
  const columns = [
    { value: "none", label: "Not in the file" },
    ...(report?.header ?? []).map((name, index) => ({
      value: String(index + 1),
      label: name.slice(0, 60) || `Column ${index + 1}`,
    })),
  ];
  const remembered = report?.remembered ?? {};
  const getHint = (option: string): string | undefined =>
    option in remembered ? "Remembered from the last file" : undefined;
  const hasRemembered = Object.keys(remembered).some((option) => !option.startsWith("value."));
  return (
    <details className="card" open={report?.errorCount !== 0 || form !== null}>
      <summary className="text-lg font-semibold tracking-tight">
        Change columns and formats
        {hasRemembered && (
          <span className="block text-sm font-normal text-muted">
            Some are remembered from the last file with these columns.
          </span>
        )}
      </summary>
      <PostForm
        action={`/api/staff/imports/uploads/${id}/check`}
        hidden={{ version }}
        className="mt-5 space-y-6"
      >
        <div className="grid items-end gap-4 sm:grid-cols-2 lg:grid-cols-3">
          {kind === "accounts" && (
            <Field
              name="formats.asOf"
              type="date"
              label="Balances as of"
              defaultValue={options.asOf}
              hint="Leave it empty to use the date in the file."
              form={form}
            />
          )}
          {FORMAT_FIELDS.filter(({ name }) => name !== "decimal" || kind === "accounts").map(
            ({ name, label, choices }) => (
              <Field
                key={name}
                name={`formats.${name}`}
                hint={getHint(name)}
                label={label}
                options={buildFormatOptions(choices)}
                defaultValue={options[name] ?? remembered[name]?.toString()}
                form={form}
              />
            ),
          )}
        </div>
        {report && (
          <div className="grid items-end gap-4 border-t border-line pt-6 sm:grid-cols-2 lg:grid-cols-3">
            {Object.entries(importers[kind].fields).map(([key, { label }]) => (
              <Field
                key={key}
                name={`columns.${key}`}
                hint={getHint(`column.${key}`)}
                label={label}
                options={columns}
                defaultValue={String(report.columns[key] ?? "none")}
                form={form}
              />
            ))}
          </div>
        )}
        <button className="button-plain">Preview again</button>
      </PostForm>
    </details>
  );
}
