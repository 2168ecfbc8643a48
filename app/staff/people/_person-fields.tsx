import type { ComponentProps, ReactNode } from "react";
import { Field, type FormState } from "@/app/_components/field";
import { Section } from "@/app/_components/section";
import {
  MAX_STAFF_ALERT_CHARS,
  MAX_STAFF_NOTES_CHARS,
  PHONE_LABELS,
  type LabeledPhone,
  type Person,
} from "@/lib/features/people";
import { formatPhone } from "@/lib/shared/text/contact-details";

interface Props {
  form: FormState | null;
  country: string;
  person?: Person;
  /** The primary first. */
  phones?: LabeledPhone[];
}

type TextColumn =
  | "name"
  | "email"
  | "dateOfBirth"
  | "chartNumber"
  | "street"
  | "city"
  | "state"
  | "zip"
  | "staffNotes"
  | "staffAlert";

const MIN_PHONE_ROW_COUNT = 2;

const LABEL_OPTIONS = [
  { value: "", label: "Not set" },
  ...Object.entries(PHONE_LABELS).map(([value, label]) => ({ value, label })),
];

/** One row for each number, and a blank row for a new one. */
function PhoneFields({ form, country, phones = [] }: Props): ReactNode {
  const rowCount = Math.max(phones.length + 1, MIN_PHONE_ROW_COUNT);
  return Array.from({ length: rowCount }, (_, index) => {
    const row = phones[index];
    const isPrimary = index === 0;
    return (
      <div key={index} className="grid grid-cols-[1fr_8rem] items-end gap-4">
        <Field
          name={isPrimary ? "phone" : `otherPhones.${index - 1}.phone`}
          label={isPrimary ? "Phone (optional)" : `Other number ${index}`}
          type="tel"
          maxLength={40}
          autoComplete="off"
          defaultValue={row && formatPhone(row.phone, country)}
          form={form}
        />
        <Field
          name={isPrimary ? "phoneLabel" : `otherPhones.${index - 1}.label`}
          label="Type"
          aria-label={isPrimary ? "Type of the first number" : `Type of other number ${index}`}
          options={LABEL_OPTIONS}
          defaultValue={row?.label ?? ""}
          form={form}
        />
      </div>
    );
  });
}

export function PersonFields(props: Props): ReactNode {
  const { form, person } = props;
  // `autoComplete` is off, or the browser would suggest the staff user's own details.
  const getFieldProps = (name: TextColumn): Omit<ComponentProps<typeof Field>, "label"> => ({
    name,
    form,
    defaultValue: person?.[name] ?? undefined,
    autoComplete: "off",
  });
  const emailHint = person?.isSelf
    ? "They sign in with this address. To change it, unlink it first."
    : "Whoever signs in with this address can see and change this person's appointments.";
  return (
    <>
      <Section title="Who they are">
        <Field {...getFieldProps("name")} label="Full name" maxLength={100} required />
        <Field
          {...getFieldProps("dateOfBirth")}
          label="Date of birth (optional)"
          type="date"
          hint="We ask for it before a new sign-in sees their appointments, and on a call."
        />
        <Field
          {...getFieldProps("chartNumber")}
          label="Chart number (optional)"
          maxLength={40}
          className="max-w-44"
        />
      </Section>
      <Section title="Contact">
        <PhoneFields {...props} />
        <p className="text-sm text-muted">
          We call the first number, and recognize a call from any of them.
        </p>
        <Field
          {...getFieldProps("email")}
          label="Email (optional)"
          type="email"
          hint={emailHint}
          readOnly={person?.isSelf}
        />
        <Field {...getFieldProps("street")} label="Street (optional)" maxLength={200} />
        <div className="grid items-end gap-4 sm:grid-cols-[2fr_1fr_1fr]">
          <Field {...getFieldProps("city")} label="City" maxLength={100} />
          <Field {...getFieldProps("state")} label="State" maxLength={100} />
          <Field {...getFieldProps("zip")} label="ZIP code" inputMode="numeric" />
        </div>
      </Section>
      <Section title="For staff only">
        <Field
          {...getFieldProps("staffAlert")}
          label="Alert (optional)"
          hint="Shown at the top of their page, their appointments and their account."
          rows={2}
          maxLength={MAX_STAFF_ALERT_CHARS}
        />
        <Field
          {...getFieldProps("staffNotes")}
          label="Notes (optional)"
          rows={4}
          maxLength={MAX_STAFF_NOTES_CHARS}
        />
      </Section>
    </>
  );
}
