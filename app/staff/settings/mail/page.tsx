import { Field } from "@/app/_components/field";
import { getConnectionDetails } from "@/lib/features/settings";
import { ConnectionCard } from "../_connection-card";
import { defineSettingsPage, SETTINGS_PATH } from "../_define-settings-page";
import { IntegerField, SecretField } from "../_fields";
import { CollapsedFields, SettingsForm } from "../_settings-form";

export default defineSettingsPage(async ({ context, actor, form, query }) => {
  const { saved, version } = await getConnectionDetails(context, "mail");
  return {
    title: "Email",
    lead: "Customers sign in with a code that is emailed to them, so they cannot book until this works.",
    content: (
      <ConnectionCard name="mail">
        <SettingsForm
          name="mail"
          submitLabel="Test and save"
          returnPath={SETTINGS_PATH}
          hidden={{ version }}
          query={query}
        >
          <Field
            name="host"
            label="SMTP server"
            hint="From your email provider, such as smtp.example.com."
            required
            defaultValue={saved?.host}
            form={form}
          />
          <IntegerField
            name="port"
            label="Port"
            hint="Usually 587 or 465."
            value={saved?.port ?? 587}
            form={form}
          />
          <Field
            name="username"
            label="User name"
            maxLength={254}
            autoComplete="off"
            defaultValue={saved?.username}
            form={form}
          />
          <SecretField label="Password or OAuth client secret" form={form} />
          <Field
            name="from"
            label="Send email from"
            type="email"
            required
            defaultValue={saved?.from ?? actor.email}
            form={form}
          />
          <CollapsedFields summary="OAuth 2, for Microsoft 365" form={form}>
            <Field
              name="oauthTokenUrl"
              label="Token URL"
              hint="For Microsoft 365: https://login.microsoftonline.com/<tenant ID>/oauth2/v2.0/token. Leave it empty to use a password."
              inputMode="url"
              defaultValue={saved?.oauthTokenUrl}
              form={form}
            />
            <Field
              name="oauthClientId"
              label="Client ID"
              maxLength={300}
              autoComplete="off"
              defaultValue={saved?.oauthClientId}
              form={form}
            />
            <Field
              name="oauthScope"
              label="Scope"
              hint="Leave it empty for Microsoft 365."
              maxLength={300}
              defaultValue={saved?.oauthScope}
              form={form}
            />
          </CollapsedFields>
        </SettingsForm>
        <p className="text-sm text-muted">
          This sends a test email to {actor.email}, and saves only if the server takes it.
        </p>
      </ConnectionCard>
    ),
  };
});
