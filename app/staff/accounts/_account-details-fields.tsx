import type { ReactNode } from "react";
import { Field, type FormState } from "@/app/_components/field";
import type { AccountDetails } from "@/lib/features/billing";
import type { BusinessSettings } from "@/lib/platform/settings/business-settings";
import { formatMoney } from "@/lib/shared/money/money";
import { formatPhone } from "@/lib/shared/text/contact-details";
import { MoneyField } from "./_money-field";

interface Props {
  account?: AccountDetails;
  business: BusinessSettings;
  form: FormState | null;
}

export function AccountDetailsFields({ account, business, form }: Props): ReactNode {
  const { currency, country, minimumMonthlyMinor } = business;
  // Autofill would insert the staff member's own details.
  const shared = { form, autoComplete: "off" };
  return (
    <>
      <div className="grid gap-4 sm:grid-cols-2">
        <Field name="firstName" label="First name" defaultValue={account?.firstName} {...shared} />
        <Field
          name="lastName"
          label="Last name"
          defaultValue={account?.lastName}
          required
          {...shared}
        />
      </div>
      <Field
        name="zip"
        label="ZIP code (optional)"
        hint="Asked for, with the account's last four digits, to verify. The statement code works without it."
        inputMode="numeric"
        className="max-w-44"
        defaultValue={account?.zip ?? ""}
        {...shared}
      />
      <Field
        name="email"
        type="email"
        label="Email (optional)"
        hint="Whoever signs in with it can verify for this account."
        defaultValue={account?.email ?? ""}
        {...shared}
      />
      <Field
        name="phone"
        type="tel"
        label="Phone (optional)"
        defaultValue={account?.phone ? formatPhone(account.phone, country) : ""}
        {...shared}
      />
      <MoneyField
        name="minimum"
        label="Minimum monthly payment (optional)"
        hint={`Leave it empty for the usual ${formatMoney(minimumMonthlyMinor, currency)}.`}
        currency={currency}
        amountMinor={account?.minimumMonthlyMinor}
        form={form}
      />
    </>
  );
}
