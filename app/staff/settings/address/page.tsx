import { Field } from "@/app/_components/field";
import { getConnectionDetails } from "@/lib/features/settings";
import { ConnectionCard } from "../_connection-card";
import { defineSettingsPage, SETTINGS_PATH } from "../_define-settings-page";
import { SettingsButton, SettingsForm } from "../_settings-form";

export default defineSettingsPage(async ({ context, form, query }) => {
  const { saved, version, publicOrigin } = await getConnectionDetails(context, "address");
  return {
    title: "Web address",
    lead: `The links in your email lead to ${publicOrigin}.`,
    content: (
      <ConnectionCard name="address">
        <p className="text-muted">
          Point the address at this server first, with HTTPS. A mistake here signs nobody out, and
          the{" "}
          <a href="/staff/status" className="link">
            status page
          </a>{" "}
          can test it.
        </p>
        <SettingsForm
          name="address"
          submitLabel="Save address"
          returnPath={SETTINGS_PATH}
          hidden={{ version }}
          query={query}
        >
          <Field
            name="url"
            label="Web address"
            hint="Such as https://book.example.com."
            inputMode="url"
            required
            defaultValue={saved?.url}
            form={form}
          />
        </SettingsForm>
        {saved && (
          <SettingsButton
            name="disconnect"
            hidden={{ connection: "address", version }}
            returnPath={SETTINGS_PATH}
          >
            Forget this address
          </SettingsButton>
        )}
      </ConnectionCard>
    ),
  };
});
