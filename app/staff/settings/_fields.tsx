import type { ReactNode } from "react";
import { Field, type FieldOption, type FormState } from "@/app/_components/field";
import { toMajorUnits } from "@/lib/shared/money/money";
import {
  DailyHours,
  describeHours,
  getHoursForWeekday,
  WEEKDAYS,
  WeeklyHours,
} from "@/lib/shared/time/hours";

interface FieldProps<Value> {
  name: string;
  label: string;
  hint?: string;
  value: Value;
  form: FormState | null;
}

export const HOURS_HINT =
  "Such as 9am to 5pm, or with a break, 9am to 12pm, 1pm to 5pm. Empty means closed.";

export function NameField({ value, form }: { value?: string; form: FormState | null }): ReactNode {
  return (
    <Field
      name="name"
      label="Name"
      required
      maxLength={100}
      autoComplete="off"
      defaultValue={value}
      form={form}
    />
  );
}

export function DateInputField({ form }: { form: FormState | null }): ReactNode {
  return <Field name="date" label="Date" type="date" required className="max-w-48" form={form} />;
}

/** Always empty: a secret is never rendered. */
export function SecretField({ label, form }: { label: string; form: FormState | null }): ReactNode {
  const hint = "Stored encrypted, and never shown again. Leave it empty to keep the one you saved.";
  return (
    <Field
      name="secret"
      label={label}
      hint={hint}
      type="password"
      autoComplete="new-password"
      form={form}
    />
  );
}

export function IntegerField({ value, ...props }: FieldProps<number>): ReactNode {
  return (
    <Field
      {...props}
      inputMode="numeric"
      required
      className="max-w-32"
      defaultValue={String(value)}
    />
  );
}

/** `value` is in minor units. */
export function PriceField({
  value,
  label,
  currency,
  ...props
}: FieldProps<number> & { currency: string }): ReactNode {
  return (
    <Field
      {...props}
      label={`${label} (${currency})`}
      inputMode="decimal"
      required
      className="max-w-32"
      defaultValue={String(toMajorUnits(value, currency))}
    />
  );
}

export function DailyHoursField({
  value,
  ...props
}: FieldProps<DailyHours | undefined>): ReactNode {
  const text = value && (value.length > 0 ? describeHours(value).replaceAll(":00", "") : "");
  return <Field {...props} placeholder="Closed" autoComplete="off" defaultValue={text} />;
}

export function WeeklyHoursFields({
  name,
  label,
  value,
  form,
}: FieldProps<WeeklyHours>): ReactNode {
  return (
    <fieldset className="min-w-0 space-y-3">
      <legend className="mb-1.5 font-semibold">{label}</legend>
      <p className="text-sm text-muted">{HOURS_HINT}</p>
      <div className="grid items-end gap-x-4 gap-y-3 sm:grid-cols-2">
        {WEEKDAYS.map((day, index) => (
          <DailyHoursField
            key={day}
            name={`${name}.${index + 1}`}
            label={day}
            value={getHoursForWeekday(value, index + 1)}
            form={form}
          />
        ))}
      </div>
    </fieldset>
  );
}

interface CheckboxGroupProps extends FieldProps<string[]> {
  records: { id: string; name: string; archivedAt: Date | null }[];
}

/** Renders a checkbox named `<name>.<id>` for each active record. `value` lists the checked ids. */
export function CheckboxGroup({
  name,
  label,
  hint,
  value,
  form,
  records,
}: CheckboxGroupProps): ReactNode {
  const activeRecords = records.filter(({ archivedAt }) => !archivedAt);
  if (activeRecords.length === 0) return null;
  const isChecked = (id: string): boolean =>
    form && !form.isConflict ? `${name}.${id}` in form.values : value.includes(id);
  return (
    <fieldset id={name} className="min-w-0 space-y-2">
      <legend className="mb-1.5 font-medium">{label}</legend>
      {hint && <p className="text-sm text-muted">{hint}</p>}
      <div className="grid gap-2 sm:grid-cols-2">
        {activeRecords.map((record) => (
          <label key={record.id} className="choice">
            <input
              type="checkbox"
              name={`${name}.${record.id}`}
              defaultChecked={isChecked(record.id)}
              className="size-5 shrink-0 accent-accent"
            />
            {record.name}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** Includes `current`, which may be an alias that this version of Node does not list. */
export function listTimeZoneOptions(current?: string | null): FieldOption[] {
  return [...new Set([...Intl.supportedValuesOf("timeZone"), "UTC", current ?? "UTC"])]
    .sort()
    .map((value) => ({ value, label: value.replaceAll("_", " ") }));
}
