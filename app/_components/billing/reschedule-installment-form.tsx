import type { ReactNode } from "react";
import { Field, RadioGroup, type FormState } from "@/app/_components/field";
import { InvokeForm } from "@/app/_components/post-form";
import { listRescheduleWindows, type AccountWithSettings } from "@/lib/features/billing";
import { formatShortDate } from "@/lib/shared/time/format-time";

/** Keeps the form short for a weekly plan. A later installment is listed once it is nearer. */
const MAX_LISTED_INSTALLMENTS = 3;

export function RescheduleInstallmentForm({
  snapshot,
  today,
  form,
}: {
  snapshot: AccountWithSettings;
  today: string;
  form: FormState | null;
}): ReactNode {
  const windows = listRescheduleWindows(snapshot, today).slice(0, MAX_LISTED_INSTALLMENTS);
  const [first] = windows;
  if (!first) return null;
  const options = windows.map(({ number, dueDate, latest }) => ({
    value: String(number),
    label: `Due ${formatShortDate(dueDate)}`,
    hint: `You can pay as late as ${formatShortDate(latest)}.`,
  }));
  return (
    <details open={form?.values["arguments.new_date"] !== undefined} className="print:hidden">
      <summary className="link">Change a payment date</summary>
      <InvokeForm
        tool="reschedule_installment"
        accountId={snapshot.account.id}
        className="space-y-5 pt-3"
      >
        <RadioGroup
          name="arguments.payment_number"
          legend="Which payment? You can change one date on this plan."
          options={options}
          checked={String(form?.values["arguments.payment_number"] ?? first.number)}
        />
        <Field
          name="arguments.new_date"
          label="New date"
          type="date"
          min={first.earliest}
          max={windows.at(-1)?.latest}
          required
          form={form}
          className="max-w-48"
        />
        <button className="button-plain">Review the change</button>
      </InvokeForm>
    </details>
  );
}
