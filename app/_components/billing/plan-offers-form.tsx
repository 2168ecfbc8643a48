import type { ReactNode } from "react";
import { Field, RadioGroup, type FieldOption, type FormState } from "@/app/_components/field";
import { InvokeForm } from "@/app/_components/post-form";
import {
  describeInstallmentAmounts,
  formatPlanLabel,
  getFirstPaymentDates,
  listNonMonthlyOffers,
  listPlanOffers,
  type AccountWithSettings,
  type PlanOffer,
} from "@/lib/features/billing";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";

export function PlanOffersForm({
  accountWithSettings,
  now,
  form,
}: {
  accountWithSettings: AccountWithSettings;
  now: number;
  form: FormState | null;
}): ReactNode {
  const { earliest, suggested, latest } = getFirstPaymentDates(accountWithSettings, now);
  const toOption = ({ plan, amounts, frequency }: PlanOffer): FieldOption => ({
    value: plan,
    label: formatKeyAsLabel(formatPlanLabel(amounts.length, frequency)),
    hint: describeInstallmentAmounts(amounts, accountWithSettings.business.currency),
  });
  const options = listPlanOffers(accountWithSettings).map(toOption);
  const otherOptions = listNonMonthlyOffers(accountWithSettings).map(toOption);
  const checkedPlan = form?.values["arguments.plan"];
  return (
    <InvokeForm
      tool="record_agreement"
      accountId={accountWithSettings.account.id}
      className="space-y-5"
    >
      <RadioGroup
        name="arguments.plan"
        legend="Every plan has the same total, with no interest and no fees."
        options={options}
        checked={checkedPlan}
      />
      {otherOptions.length > 0 && (
        <details
          open={otherOptions.some(({ value }) => value === checkedPlan)}
          className="space-y-3"
        >
          <summary className="link">Pay weekly or every two weeks</summary>
          <RadioGroup
            id="other-plans"
            name="arguments.plan"
            legend="Smaller payments, more often"
            options={otherOptions}
            checked={checkedPlan}
          />
        </details>
      )}
      <Field
        name="arguments.first_payment_date"
        label="First payment date"
        type="date"
        min={earliest}
        max={latest}
        defaultValue={suggested}
        required
        form={form}
        className="max-w-48"
      />
      {options.length > 1 && (
        <details open={Boolean(form?.values["arguments.payment_amount"])} className="space-y-3">
          <summary className="link">Pay a different amount each time</summary>
          <Field
            name="arguments.payment_amount"
            label="Amount of each payment"
            hint="The last payment is whatever is left."
            inputMode="decimal"
            form={form}
            className="max-w-48"
          />
        </details>
      )}
      <button className="button w-full sm:w-auto">Review plan</button>
    </InvokeForm>
  );
}
