import type { ReactNode } from "react";
import { Field, RadioGroup } from "@/app/_components/field";
import { MAX_TEXT_CHARS } from "@/app/_server/field-schemas";
import { AppointmentEntries } from "@/app/staff/_front-desk/checkout/appointment-entries";
import { PinnedForm } from "@/app/staff/_workspace/pinned-form";
import { canVoidEntry, formatHolderName, type CounterEntry } from "@/lib/features/billing";
import { formatMoney } from "@/lib/shared/money/money";
import { sumAmounts } from "@/lib/shared/money/sum-amounts";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { AppointmentForm, selectForm, type AppointmentSectionProps } from "./appointment-form";

function VoidForm({
  charge,
  ...section
}: AppointmentSectionProps & { charge: CounterEntry }): ReactNode {
  const { voidablePayments } = section.details;
  const { business } = section.page;
  const form = selectForm(section.page.form, "void");
  const holderName = wrapBidiIsolate(formatHolderName(charge.account));
  const paidAmount = formatMoney(-sumAmounts(voidablePayments), business.currency);
  const paymentOptions = [
    {
      value: "keep",
      label: `Keep it on ${holderName}'s account`,
      hint: "It pays the oldest open charges, or is a credit toward the next one.",
    },
    {
      value: "void",
      label: "Void it too",
      hint: "For the wrong account, or if you hand it back. This does not refund a card.",
    },
  ];
  return (
    <details open={form !== null} className="print:hidden">
      <summary className="link py-1">Void this {charge.type}</summary>
      <AppointmentForm
        section={section}
        action="void"
        hidden={{ chargeId: charge.id, formName: "void" }}
        className="mt-3 space-y-4"
      >
        <p>
          {charge.type === "charge" && "You can then check out again. "}
          Anything paid on it later, or online, stays on the account.
        </p>
        {voidablePayments.length > 0 && (
          <RadioGroup
            name="payments"
            legend={`What happens to the ${paidAmount} taken at checkout?`}
            options={paymentOptions}
            checked={form?.values.payments}
          />
        )}
        <Field
          name="note"
          label="What was wrong?"
          hint="The account's holder sees this."
          maxLength={MAX_TEXT_CHARS}
          required
          form={form}
        />
        <button className="button-danger">
          Void {formatMoney(charge.amountMinor, business.currency)}
        </button>
      </AppointmentForm>
    </details>
  );
}

export function ChargeSection({
  className,
  ...section
}: AppointmentSectionProps & { className: string }): ReactNode {
  const { entries, liveCharge, appointment } = section.details;
  const { context, business } = section.page;
  if (entries.length === 0) {
    const isFree = appointment.status === "done" && appointment.checkoutCount > 0;
    return isFree && <p className="text-muted">Checked out with no charge.</p>;
  }
  return (
    <section className={className}>
      <h2 className="text-sm">Charges and payments</h2>
      <AppointmentEntries entries={entries} currency={business.currency} />
      <PinnedForm>
        {liveCharge &&
          (canVoidEntry(context.actor, liveCharge, context.now) ? (
            <VoidForm {...section} charge={liveCharge} />
          ) : (
            <p className="text-sm text-muted">Only an owner can void this {liveCharge.type} now.</p>
          ))}
      </PinnedForm>
    </section>
  );
}
