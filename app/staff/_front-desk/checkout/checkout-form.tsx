import type { ReactNode } from "react";
import { Field, type FormState } from "@/app/_components/field";
import { MAX_TEXT_CHARS } from "@/app/_server/field-schemas";
import type { BusinessLocale } from "@/app/_server/parse-form";
import { MAX_CHECK_NUMBER_CHARS } from "@/app/api/staff/appointments/_checkout-schemas";
import { MoneyField } from "@/app/staff/accounts/_money-field";
import { PAYMENT_METHOD_LABELS, type Payer } from "@/lib/features/billing";
import type { Appointment } from "@/lib/features/booking";
import { FrontDeskForm } from "../front-desk-form";
import { Checkbox } from "./checkbox";
import { CustomerShareOutput } from "./customer-share-output";

const LEGEND_CLASS = "mb-3 text-lg font-semibold";

interface Props {
  appointment: Appointment;
  /** Show it above the form, with `PayerSummary`. */
  payer: Payer;
  locale: BusinessLocale;
  defaultDueDate: string;
  form: FormState | null;
  /** The page that follows a checkout. By default, its receipt. */
  nextPath?: string;
  /** See `getSeenEventId`. */
  seenEventId?: string;
}

/** It runs no query, and its layout follows the width of its container. */
export function CheckoutForm(props: Props): ReactNode {
  const { appointment, payer, locale, defaultDueDate, form, nextPath: next, seenEventId } = props;
  const { reference, revision, checkoutCount, priceMinor, service } = appointment;
  const moneyProps = { currency: locale.currency, form };
  const payerField = payer.isGuarantor ? { guarantorId: payer.id } : { accountId: payer.id };
  return (
    <FrontDeskForm
      action={`appointments/${reference}/checkout`}
      hidden={{ revision, checkoutCount, next, seenEventId, ...payerField }}
      className="@container space-y-6"
    >
      <fieldset className="min-w-0 space-y-4">
        <legend className={LEGEND_CLASS}>Charge</legend>
        <Field
          name="description"
          label="Description"
          defaultValue={service.name}
          maxLength={MAX_TEXT_CHARS}
          required
          form={form}
        />
        <div className="grid items-end gap-4 @xs:grid-cols-2 @xl:grid-cols-3">
          <MoneyField
            name="amount"
            label="Amount"
            amountMinor={priceMinor}
            {...(priceMinor === 0 && { defaultValue: "0" })}
            required
            {...moneyProps}
          />
          <MoneyField name="insurance" label="Expected from insurance" {...moneyProps} />
          <Field
            name="dueDate"
            type="date"
            label="Due date"
            className="max-w-44"
            defaultValue={defaultDueDate}
            min={locale.today}
            required
            form={form}
          />
        </div>
        <CustomerShareOutput currency={locale.currency} />
      </fieldset>
      <fieldset className="min-w-0 space-y-4">
        <legend className={LEGEND_CLASS}>Paid now</legend>
        <p className="text-sm text-muted">
          Leave these empty to bill later. Anything above their share goes to{" "}
          {payer.account?.state.plan ? "the payment plan" : "older charges"}, and then becomes a
          credit.
        </p>
        <div className="grid grid-cols-2 items-end gap-4 @xl:grid-cols-4">
          <MoneyField name="cash" label={PAYMENT_METHOD_LABELS.cash} {...moneyProps} />
          <MoneyField name="terminal" label={PAYMENT_METHOD_LABELS.terminal} {...moneyProps} />
          <MoneyField name="check" label={PAYMENT_METHOD_LABELS.check} {...moneyProps} />
          <Field
            name="checkNumber"
            label="Check number"
            className="max-w-44"
            maxLength={MAX_CHECK_NUMBER_CHARS}
            autoComplete="off"
            form={form}
          />
        </div>
      </fieldset>
      {payer.email && (
        <Checkbox name="emailsReceipt" form={form}>
          Email the receipt to {payer.email}
        </Checkbox>
      )}
      <div className="actions">
        <button className="button">Check out</button>
      </div>
    </FrontDeskForm>
  );
}
