import { nanoid } from "nanoid";
import { Field } from "@/app/_components/field";
import { PostForm } from "@/app/_components/post-form";
import { Section } from "@/app/_components/section";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { getDefaultDueDate } from "@/lib/features/billing";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { AccountDetailsFields } from "../_account-details-fields";
import { MoneyField } from "../_money-field";

export default defineStaffPage({ access: "staff" }, ({ context, business, form }) => {
  const today = getLocalDate(context.now, business.timeZone);
  return {
    title: "Open an account",
    lead: `Nothing is sent to the ${business.customerNoun}. Print a statement afterwards to give them their statement code.`,
    back: { href: "/staff/accounts", label: "Accounts" },
    content: (
      <PostForm action="/api/staff/accounts" hidden={{ nonce: nanoid() }} className="space-y-6">
        <Section title="Who owes">
          <Field
            name="number"
            label="Account number (optional)"
            hint="Leave it empty to get a new one. It cannot be changed later."
            autoComplete="off"
            form={form}
          />
          <AccountDetailsFields business={business} form={form} />
        </Section>
        <Section title="Opening charge (optional)">
          <MoneyField name="amount" label="Amount" currency={business.currency} form={form} />
          <Field
            name="description"
            label="What it is for"
            hint={`The ${business.customerNoun} sees this.`}
            form={form}
          />
          <Field
            name="date"
            type="date"
            label="Date of the charge"
            className="max-w-44"
            defaultValue={today}
            max={today}
            form={form}
          />
          <Field
            name="dueDate"
            type="date"
            label="Due date"
            className="max-w-44"
            defaultValue={getDefaultDueDate(business, context.now)}
            form={form}
          />
        </Section>
        <button className="button">Open the account</button>
      </PostForm>
    ),
  };
});
