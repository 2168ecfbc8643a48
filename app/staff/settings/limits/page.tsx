import { calculateSettingsVersion } from "@/lib/platform/settings/update-settings";
import { defineSettingsPage, SETTINGS_PATH } from "../_define-settings-page";
import { IntegerField } from "../_fields";
import { SettingsForm } from "../_settings-form";

export default defineSettingsPage(({ business, form, query }) => ({
  title: "Booking limits",
  lead: "These keep one customer or caller from filling your schedule. The front desk can always book more, and what it books does not count.",
  content: (
    <div className="card">
      <SettingsForm
        name="limits"
        submitLabel="Save limits"
        returnPath={SETTINGS_PATH}
        hidden={{ version: calculateSettingsVersion(business, "limits") }}
        query={query}
      >
        <IntegerField
          name="maxBookingsPerPerson"
          label="Upcoming appointments per person"
          hint="Booked online, in chat or through the phone agent."
          value={business.maxBookingsPerPerson}
          form={form}
        />
        <IntegerField
          name="maxBookingsPerLogin"
          label="Upcoming appointments per sign-in"
          hint="For everyone that one customer books for, such as a family."
          value={business.maxBookingsPerLogin}
          form={form}
        />
        <IntegerField
          name="maxBookingsPerNumber"
          label="Upcoming appointments per phone number"
          hint="Booked through the phone agent. It is also the limit for one call."
          value={business.maxBookingsPerNumber}
          form={form}
        />
        <IntegerField
          name="maxCallbacksPerNumber"
          label="Open callbacks per phone number"
          hint="Closing a callback makes room for another."
          value={business.maxCallbacksPerNumber}
          form={form}
        />
      </SettingsForm>
    </div>
  ),
}));
