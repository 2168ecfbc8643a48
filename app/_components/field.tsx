import type { InputHTMLAttributes, ReactNode } from "react";
import type { FieldError } from "@/lib/shared/result";

/** The submitted values and field errors of a rejected form. */
export interface FormState {
  fields: FieldError[];
  values: NodeJS.Dict<string>;
  /** The version was stale, so a field shows the record's current value, its `defaultValue`. */
  isConflict?: boolean;
}

export interface FieldOption {
  value: string;
  label: string;
  hint?: string;
}

interface FieldProps extends Omit<InputHTMLAttributes<HTMLElement>, "form" | "defaultValue"> {
  name: string;
  label: string;
  hint?: string;
  form?: FormState | null;
  defaultValue?: string;
  /** Renders a `textarea`. */
  rows?: number;
  /** Renders a `select`. */
  options?: FieldOption[];
}

export function Field({
  label,
  hint,
  form,
  rows,
  options,
  className = "",
  ...rest
}: FieldProps): ReactNode {
  const id = rest.id ?? rest.name;
  const error = form?.fields.find(({ field }) => field === rest.name)?.message;
  const submitted = form?.values[rest.name];
  const value =
    (form?.isConflict ? rest.defaultValue : undefined) ?? submitted ?? rest.defaultValue;
  const isReplaced =
    submitted !== undefined &&
    submitted.replaceAll("\r\n", "\n") !== value?.replaceAll("\r\n", "\n");
  const hasHelp = Boolean(hint ?? error) || isReplaced;
  const control = {
    ...rest,
    id,
    className: `input ${className}`,
    defaultValue: value,
    "aria-invalid": error ? true : undefined,
    "aria-describedby": hasHelp ? `${id}-help` : undefined,
  };
  return (
    <div className="space-y-1.5">
      <label htmlFor={id} className="block font-medium">
        {label}
      </label>
      {hasHelp && (
        <div id={`${id}-help`} className="text-sm">
          {hint && <p className="text-muted">{hint}</p>}
          {error && <p className="font-semibold text-danger">{error}</p>}
          {isReplaced && (
            <p className="text-caution">
              Not saved:{" "}
              {options?.find((option) => option.value === submitted)?.label ??
                (submitted || "(empty)")}
            </p>
          )}
        </div>
      )}
      {options ? (
        <select {...control}>
          {options.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ))}
        </select>
      ) : rows ? (
        <textarea {...control} rows={rows} />
      ) : (
        <input {...control} />
      )}
    </div>
  );
}

interface RadioGroupProps {
  name: string;
  /** Defaults to `name`. Set it if two groups share a `name`. */
  id?: string;
  legend: string;
  options: FieldOption[];
  /** The initial value. If undefined, no option is checked. */
  checked?: string;
}

export function RadioGroup({
  name,
  id = name,
  legend,
  options,
  checked,
}: RadioGroupProps): ReactNode {
  return (
    <fieldset id={id} className="min-w-0 space-y-2">
      <legend className="mb-2 font-medium">{legend}</legend>
      {options.map(({ value, label, hint }) => (
        <label key={value} className="choice">
          <input
            type="radio"
            name={name}
            value={value}
            defaultChecked={value === checked}
            required
            className="size-5 shrink-0 accent-accent"
          />
          <span>
            {label}
            {hint && <span className="block text-sm text-muted">{hint}</span>}
          </span>
        </label>
      ))}
    </fieldset>
  );
}
