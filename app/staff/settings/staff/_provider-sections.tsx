import type { ReactNode } from "react";
import { Field, type FieldOption } from "@/app/_components/field";
import { PostForm } from "@/app/_components/post-form";
import { Section } from "@/app/_components/section";
import type { PageContext } from "@/app/_server/define-page";
import { listProviders } from "@/lib/features/booking";
import { listProviderLinks, type ProviderLink } from "@/lib/features/settings";
import { getStaffDisplayName } from "@/lib/platform/auth/list-staff";
import { calculateSettingsVersion } from "@/lib/platform/settings/update-settings";
import { SETTINGS_PATH } from "../_define-settings-page";
import { SettingsForm } from "../_settings-form";

const RETURN_PATH = `${SETTINGS_PATH}/staff`;

function ProviderLinkForm({
  link,
  options,
}: {
  link: ProviderLink;
  options: FieldOption[];
}): ReactNode {
  const name = getStaffDisplayName(link);
  return (
    <PostForm
      action="/api/staff/settings/provider-link"
      hidden={{ id: link.id, version: link.version, then: RETURN_PATH }}
      className="grid grid-cols-[minmax(0,1fr)_auto] items-end gap-3"
    >
      <Field
        id={`provider-${link.id}`}
        name="providerId"
        label={name}
        hint={link.hasFeed ? "Has a calendar feed, which stops if you change this." : undefined}
        options={options}
        defaultValue={link.providerId ?? ""}
      />
      <button className="button-plain">
        Save<span className="sr-only"> schedule for {name}</span>
      </button>
    </PostForm>
  );
}

/** `providerField` belongs in the invitation form, and `sections` after it. */
export async function renderProviderSections({
  context,
  business,
  query,
  form,
}: PageContext<"owner">): Promise<{ providerField: ReactNode; sections: ReactNode }> {
  const [providers, links] = await Promise.all([
    listProviders(context),
    listProviderLinks(context),
  ]);
  const listOptions = (currentId: string | null): FieldOption[] => [
    { value: "", label: "None" },
    ...providers
      .filter(
        ({ id, archivedAt }) =>
          id === currentId || (!archivedAt && !links.some((link) => link.providerId === id)),
      )
      .map(({ id, name }) => ({ value: id, label: name })),
  ];
  const providerField = (
    <Field
      name="providerId"
      label="Their schedule"
      hint="Required for a provider, who sees this schedule and nothing else."
      options={listOptions(null)}
      form={form}
    />
  );
  const sections = (
    <>
      <Section title="Schedules">
        <p className="text-muted">
          Link a login to a provider to give it My schedule and a calendar feed.
        </p>
        {links.map((link) => (
          <ProviderLinkForm key={link.id} link={link} options={listOptions(link.providerId)} />
        ))}
      </Section>
      <Section title="Calendar feeds">
        <SettingsForm
          name="feeds"
          submitLabel="Save feed setting"
          hidden={{ version: calculateSettingsVersion(business, "feeds") }}
          returnPath={RETURN_PATH}
          query={query}
        >
          <Field
            name="names"
            label={`How a feed names a ${business.customerNoun}`}
            hint="Google, Apple or Microsoft keeps a copy of each feed that is added to its calendar."
            options={[
              { value: "initials", label: "Initials only" },
              { value: "full", label: "Full name" },
            ]}
            defaultValue={business.hasFullNamesInFeeds ? "full" : "initials"}
          />
        </SettingsForm>
      </Section>
    </>
  );
  return { providerField, sections };
}
