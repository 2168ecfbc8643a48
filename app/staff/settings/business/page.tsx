import { getCountries } from "libphonenumber-js/min";
import { Field, type FieldOption } from "@/app/_components/field";
import { formatPeopleLabel } from "@/app/staff/_workspace/customer-noun";
import { getSetupProgress } from "@/lib/features/settings";
import { CUSTOMER_NOUNS } from "@/lib/platform/settings/business-settings";
import { calculateSettingsVersion } from "@/lib/platform/settings/update-settings";
import { defineSettingsPage, SETTINGS_PATH } from "../_define-settings-page";
import { listTimeZoneOptions, WeeklyHoursFields } from "../_fields";
import { CollapsedFields, SettingsForm } from "../_settings-form";

function buildDisplayNameOptions(type: "region" | "currency", codes: string[]): FieldOption[] {
  const names = new Intl.DisplayNames("en", { type });
  return codes
    .map((value) => ({ value, label: names.of(value) ?? value }))
    .sort((left, right) => left.label.localeCompare(right.label));
}

export default defineSettingsPage(async ({ context, business, form, query }) => {
  const { hasName } = await getSetupProgress(context);
  return {
    title: "Business details",
    lead: "Customers see these on every page and in every email.",
    content: (
      <div className="card">
        <SettingsForm
          name="business"
          submitLabel="Save details"
          returnPath={SETTINGS_PATH}
          hidden={{ version: calculateSettingsVersion(business, "business") }}
          query={query}
        >
          <div className="grid items-end gap-5 md:grid-cols-2">
            <Field
              name="name"
              label="Business name"
              required
              maxLength={100}
              defaultValue={hasName ? business.name : ""}
              form={form}
            />
            <Field
              name="phone"
              label="Phone number"
              type="tel"
              maxLength={40}
              defaultValue={business.phone}
              form={form}
            />
            <div className="md:col-span-2">
              <Field
                name="address"
                label="Street address"
                maxLength={300}
                defaultValue={business.address}
                form={form}
              />
            </div>
            <Field
              name="timeZone"
              label="Time zone"
              hint="If you change it later, booked appointments keep their moment, not their clock time."
              options={listTimeZoneOptions(business.timeZone)}
              defaultValue={business.timeZone}
              form={form}
            />
            <Field
              name="country"
              label="Country"
              hint="For phone numbers that are typed without a country code."
              options={buildDisplayNameOptions("region", getCountries())}
              defaultValue={business.country}
              form={form}
            />
            <Field
              name="currency"
              label="Currency"
              hint="It cannot be changed once money is recorded."
              options={buildDisplayNameOptions("currency", Intl.supportedValuesOf("currency"))}
              defaultValue={business.currency}
              form={form}
            />
            <Field
              name="customerNoun"
              label="What you call your customers"
              hint="The word that staff pages use."
              options={CUSTOMER_NOUNS.map((value) => ({ value, label: formatPeopleLabel(value) }))}
              defaultValue={business.customerNoun}
              form={form}
            />
          </div>
          <CollapsedFields summary="Tagline and opening hours" form={form}>
            <Field
              name="tagline"
              label="Tagline"
              hint="One line for the home page."
              maxLength={200}
              defaultValue={business.tagline}
              form={form}
            />
            <WeeklyHoursFields
              name="openingHours"
              label="Opening hours"
              value={business.openingHours}
              form={form}
            />
          </CollapsedFields>
        </SettingsForm>
      </div>
    ),
  };
});
