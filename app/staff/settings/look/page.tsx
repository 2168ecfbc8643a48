import { Field } from "@/app/_components/field";
import { Section } from "@/app/_components/section";
import { getLogoVersion } from "@/lib/features/settings";
import { calculateSettingsVersion } from "@/lib/platform/settings/update-settings";
import { defineSettingsPage, SETTINGS_PATH } from "../_define-settings-page";
import { ImageUploadForm } from "../_image-upload-form";
import { SettingsButton, SettingsForm } from "../_settings-form";

const RETURN_PATH = `${SETTINGS_PATH}/look`;

export default defineSettingsPage(async ({ context, business, form, query }) => {
  const version = await getLogoVersion(context);
  return {
    title: "Logo and color",
    content: (
      <>
        <Section title="Logo">
          {business.hasLogo && (
            <div className="flex items-center gap-5">
              <img
                src="/api/logo"
                alt="Your logo"
                className="h-16 w-auto max-w-32 object-contain"
              />
              <SettingsButton name="remove-logo" hidden={{ version }} returnPath={RETURN_PATH}>
                Remove logo
              </SettingsButton>
            </div>
          )}
          <ImageUploadForm
            action="/api/staff/logo"
            fieldName="logo"
            version={version}
            form={form}
          />
        </Section>
        <Section title="Color">
          <SettingsForm
            name="colour"
            submitLabel="Save color"
            returnPath={RETURN_PATH}
            hidden={{ version: calculateSettingsVersion(business, "color") }}
            query={query}
          >
            <Field
              name="accentColour"
              label="Accent color"
              hint="For buttons and links, on pages and in email. One that is too pale to read is darkened."
              type="color"
              className="h-12 max-w-32 cursor-pointer"
              defaultValue={business.accentColour}
              form={form}
            />
          </SettingsForm>
        </Section>
      </>
    ),
  };
});
