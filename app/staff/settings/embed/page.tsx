import { Field } from "@/app/_components/field";
import { Section } from "@/app/_components/section";
import { getConnectionDetails } from "@/lib/features/settings";
import { calculateSettingsVersion } from "@/lib/platform/settings/update-settings";
import { defineSettingsPage, SETTINGS_PATH } from "../_define-settings-page";
import { SettingsForm } from "../_settings-form";

/** Neither snippet needs a script: the button opens an HTML popover. */
function buildSnippets(origin: string): Record<"inline" | "button", string> {
  const buildFrame = (size: string): string =>
    `<iframe src="${origin}/embed" title="Book an appointment" loading="lazy" style="display:block;border:0;${size}"></iframe>`;
  return {
    inline: buildFrame("width:100%;height:50rem"),
    button: [
      '<button type="button" popovertarget="duebook">Book an appointment</button>',
      '<div id="duebook" popover style="margin:auto;padding:0;border:0;border-radius:1rem;box-shadow:0 0 0 100vmax #0008">',
      '<button type="button" popovertarget="duebook" popovertargetaction="hide" style="display:block;margin:.5rem .5rem .5rem auto">Close</button>',
      buildFrame("width:min(60rem,94vw);height:80vh"),
      "</div>",
    ].join("\n"),
  };
}

export default defineSettingsPage(async ({ context, business, form, query }) => {
  const { publicOrigin } = await getConnectionDetails(context, "address");
  const snippets = buildSnippets(publicOrigin);
  return {
    title: "Booking on your website",
    lead: "Show your services and free times on your own site. Choosing a time brings the customer here to finish.",
    content: (
      <>
        <div className="card">
          <SettingsForm
            name="embed"
            submitLabel="Save websites"
            returnPath={`${SETTINGS_PATH}/embed`}
            hidden={{ version: calculateSettingsVersion(business, "embed") }}
            query={query}
          >
            <Field
              name="embedOrigins"
              label="Websites"
              hint="One on each line, such as https://www.example.com. Only these can show your calendar. With and without www are two sites."
              rows={3}
              maxLength={2000}
              defaultValue={business.embedOrigins.join("\n")}
              form={form}
            />
          </SettingsForm>
        </div>
        {business.embedOrigins.length > 0 && (
          <Section title="Paste one of these into your site">
            <Field
              name="inlineSnippet"
              label="In the page"
              rows={3}
              readOnly
              defaultValue={snippets.inline}
              className="font-mono text-sm"
            />
            <Field
              name="buttonSnippet"
              label="Behind a button"
              rows={8}
              readOnly
              defaultValue={snippets.button}
              className="font-mono text-sm"
            />
          </Section>
        )}
      </>
    ),
  };
});
