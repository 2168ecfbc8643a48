import { Field } from "@/app/_components/field";
import { calculateSettingsVersion } from "@/lib/platform/settings/update-settings";
import { defineSettingsPage, SETTINGS_PATH } from "../_define-settings-page";
import { IntegerField, PriceField } from "../_fields";
import { SettingsForm } from "../_settings-form";

export default defineSettingsPage(({ business, form, query }) => ({
  title: "Reminders and plans",
  lead: "Plans that are already agreed keep their terms. Notice and cut-offs are set on each service.",
  content: (
    <div className="card">
      <SettingsForm
        name="rules"
        submitLabel="Save rules"
        returnPath={SETTINGS_PATH}
        hidden={{ version: calculateSettingsVersion(business, "rules") }}
        query={query}
      >
        <IntegerField
          name="reminderHours"
          label="Reminder (hours before)"
          hint="When an appointment's reminder is emailed. 0 sends none."
          value={business.reminderHours}
          form={form}
        />
        <Field
          name="emergencyMessage"
          label="What to say in an emergency"
          hint="For chat and calls. Give your local emergency number."
          rows={2}
          required
          maxLength={500}
          defaultValue={business.emergencyMessage}
          form={form}
        />
        <IntegerField
          name="dueDays"
          label="Days to pay"
          hint="A new charge, or what insurance leaves unpaid, is due this many days after it is posted."
          value={business.dueDays}
          form={form}
        />
        <PriceField
          name="absenceFeeMinor"
          label="No-show and late cancellation fee"
          hint="Suggested to staff, who can change or waive it. It is never posted by itself."
          value={business.absenceFeeMinor}
          currency={business.currency}
          form={form}
        />
        <Field
          name="planCounts"
          label="Payment plans"
          hint="The numbers of monthly payments to offer, such as 3, 6. Empty offers only payment in full."
          defaultValue={business.planCounts.join(", ")}
          form={form}
        />
        <PriceField
          name="minimumMonthlyMinor"
          label="Smallest monthly payment"
          hint="For an account that has no minimum of its own."
          value={business.minimumMonthlyMinor}
          currency={business.currency}
          form={form}
        />
        <IntegerField
          name="graceDays"
          label="Grace period (days)"
          hint="A plan is broken once a payment is this many days overdue."
          value={business.graceDays}
          form={form}
        />
        <Field
          name="paymentInstructions"
          label="How to pay"
          hint="Printed on statements and, without Stripe, shown with the bill and the plan."
          rows={3}
          required
          maxLength={1000}
          defaultValue={business.paymentInstructions}
          form={form}
        />
      </SettingsForm>
    </div>
  ),
}));
