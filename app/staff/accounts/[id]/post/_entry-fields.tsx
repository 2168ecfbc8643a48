import type { ReactNode } from "react";
import { Field, RadioGroup, type FormState } from "@/app/_components/field";
import { STAFF_PAYMENT_METHODS } from "@/app/api/staff/accounts/_ledger-schemas";
import {
  PAYMENT_METHOD_LABELS,
  type AccountOverview,
  type AccountRecord,
} from "@/lib/features/billing";
import { formatMoney } from "@/lib/shared/money/money";
import { formatShortDate } from "@/lib/shared/time/format-time";
import { MoneyField } from "../../_money-field";

const METHOD_OPTIONS = STAFF_PAYMENT_METHODS.map((value) => ({
  value,
  label: PAYMENT_METHOD_LABELS[value],
}));

export function MethodField({ form }: { form: FormState | null }): ReactNode {
  const checked = form?.values.method;
  return <RadioGroup name="method" legend="Method" options={METHOD_OPTIONS} checked={checked} />;
}

interface ChargeFieldsProps {
  people: { id: string; name: string }[];
  defaultDueDate: string;
  currency: string;
  form: FormState | null;
}

export function ChargeFields({
  people,
  defaultDueDate,
  currency,
  form,
}: ChargeFieldsProps): ReactNode {
  const personOptions = people.map(({ id, name }) => ({ value: id, label: name }));
  return (
    <>
      <Field
        name="dueDate"
        type="date"
        label="Due date"
        className="max-w-44"
        defaultValue={defaultDueDate}
        required
        form={form}
      />
      {people.length > 0 && (
        <Field
          name="personId"
          label="Who it is for"
          options={[{ value: "", label: "No one in particular" }, ...personOptions]}
          defaultValue={people.length === 1 ? people[0]?.id : ""}
          form={form}
        />
      )}
      <MoneyField
        name="insurance"
        label="Expected from insurance (optional)"
        hint="This part is left off their bill."
        currency={currency}
        form={form}
      />
    </>
  );
}

interface TargetFieldsProps {
  /** The live plan, if the entry can pay it. */
  plan: AccountRecord["allocation"]["plan"];
  charges: AccountOverview["charges"]["rows"];
  currency: string;
  form: FormState | null;
}

export function TargetFields({ plan, charges, currency, form }: TargetFieldsProps): ReactNode {
  const openCharges = charges.filter(({ openMinor }) => openMinor > 0);
  if (!plan && openCharges.length < 2) return null;
  const options = [
    ...(plan
      ? [
          {
            value: "plan",
            label: "The plan",
            hint: `${formatMoney(plan.remainingMinor, currency)} left`,
          },
        ]
      : []),
    { value: "oldest", label: plan ? "Outside the plan, oldest first" : "Oldest charges first" },
    { value: "charges", label: "The charges checked below" },
  ];
  return (
    <>
      {plan && <input type="hidden" name="paymentPlanId" value={plan.id} />}
      <RadioGroup
        name="applyTo"
        legend="Apply it to"
        options={options}
        checked={form?.values.applyTo ?? options[0]?.value}
      />
      <fieldset className="min-w-0 space-y-2 pl-6">
        <legend className="sr-only">Open charges</legend>
        {openCharges.map(({ id, description, serviceDate, openMinor }) => (
          <label key={id} className="choice">
            <input
              type="checkbox"
              name={`charges.${id}`}
              defaultChecked={form?.values[`charges.${id}`] === "on"}
              className="size-5 shrink-0 accent-accent"
            />
            <span className="min-w-0 grow">
              <bdi>{description}</bdi>
              <span className="block text-sm text-muted">{formatShortDate(serviceDate)}</span>
            </span>
            <span className="whitespace-nowrap tabular-nums">
              {formatMoney(openMinor, currency)}
            </span>
          </label>
        ))}
      </fieldset>
    </>
  );
}
