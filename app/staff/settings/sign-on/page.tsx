import { Field } from "@/app/_components/field";
import { getConnectionDetails } from "@/lib/features/settings";
import { OIDC_CALLBACK_PATH } from "@/lib/platform/auth/sign-in/oidc-sign-in";
import { ConnectionCard } from "../_connection-card";
import { defineSettingsPage, SETTINGS_PATH } from "../_define-settings-page";
import { SecretField } from "../_fields";
import { SettingsButton, SettingsForm } from "../_settings-form";

export default defineSettingsPage(async ({ context, form, query }) => {
  const { saved, version, publicOrigin } = await getConnectionDetails(context, "oidc");
  return {
    title: "Single sign-on",
    lead: "Optional, and codes by email keep working. Use only a provider that you trust: it can sign in as any address, including yours.",
    content: (
      <ConnectionCard name="oidc">
        <p>
          <span className="block text-muted">
            Register Duebook with the provider, giving this redirect address:
          </span>
          <code className="text-sm font-medium">{publicOrigin + OIDC_CALLBACK_PATH}</code>
        </p>
        <p className="text-sm text-muted">
          For Microsoft Entra, also add the optional claims <code>email</code> and{" "}
          <code>xms_edov</code> to the ID token.
        </p>
        <SettingsForm
          name="oidc"
          submitLabel="Test and save"
          returnPath={SETTINGS_PATH}
          hidden={{ version }}
          query={query}
        >
          <Field
            name="label"
            label="Provider's name"
            hint="The button says “Sign in with” and this."
            required
            maxLength={40}
            defaultValue={saved?.label}
            form={form}
          />
          <Field
            name="issuer"
            label="Issuer"
            hint="Such as https://accounts.google.com."
            inputMode="url"
            required
            defaultValue={saved?.issuer}
            form={form}
          />
          <Field
            name="clientId"
            label="Client ID"
            required
            maxLength={300}
            autoComplete="off"
            defaultValue={saved?.clientId}
            form={form}
          />
          <SecretField label="Client secret" form={form} />
        </SettingsForm>
        {saved && (
          <SettingsButton
            name="disconnect"
            hidden={{ connection: "oidc", version }}
            returnPath={SETTINGS_PATH}
          >
            Turn off single sign-on
          </SettingsButton>
        )}
      </ConnectionCard>
    ),
  };
});
