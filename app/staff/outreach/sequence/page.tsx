import { Field } from "@/app/_components/field";
import { defineSettingsPage } from "@/app/staff/settings/_define-settings-page";
import { IntegerField } from "@/app/staff/settings/_fields";
import { SettingsForm } from "@/app/staff/settings/_settings-form";
import { calculateSettingsVersion } from "@/lib/platform/settings/update-settings";
import { OUTREACH_PATH } from "../_channels";

export default defineSettingsPage(({ business, form, query }) => ({
  title: "The sequence",
  lead: "An account that has passed several steps gets only the latest. Changes apply from today.",
  back: { href: OUTREACH_PATH, label: "Outreach" },
  content: (
    <div className="card">
      <SettingsForm
        name="sequence"
        submitLabel="Save the sequence"
        returnPath={OUTREACH_PATH}
        hidden={{ version: calculateSettingsVersion(business, "sequence") }}
        query={query}
      >
        <Field
          name="overdueEmailDays"
          label="Emails about an overdue balance"
          hint="Days after it fell due, or after its plan ended unpaid. Empty sends none."
          defaultValue={business.overdueEmailDays.join(", ")}
          form={form}
        />
        <Field
          name="instalmentEmailDays"
          label="Emails about an installment"
          hint="Days after its date, so -3 is three days before. None goes out while autopay is on."
          defaultValue={business.instalmentEmailDays.join(", ")}
          form={form}
        />
        <Field
          name="overdueCallDays"
          label="Calls about an overdue balance"
          hint="Days after it fell due. One call each."
          defaultValue={business.overdueCallDays.join(", ")}
          form={form}
        />
        <IntegerField
          name="callsPerWeek"
          label="Most calls in 7 days"
          hint="To one account or one number."
          value={business.callsPerWeek}
          form={form}
        />
        <IntegerField
          name="graceDays"
          label="Grace period (days)"
          hint="A plan is broken once an installment is later than this. It applies to live plans too."
          value={business.graceDays}
          form={form}
        />
      </SettingsForm>
    </div>
  ),
}));
