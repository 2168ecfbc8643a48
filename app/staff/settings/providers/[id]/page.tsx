import type { ReactNode } from "react";
import { ProviderPhoto } from "@/app/_components/booking/provider-profiles";
import { Field } from "@/app/_components/field";
import { notFoundScreen } from "@/app/_components/http-error-screens";
import { Section } from "@/app/_components/section";
import type { PageContext } from "@/app/_server/define-page";
import { defineSettingsPage, SETTINGS_PATH } from "@/app/staff/settings/_define-settings-page";
import {
  CheckboxGroup,
  DailyHoursField,
  DateInputField,
  HOURS_HINT,
  listTimeZoneOptions,
  NameField,
  WeeklyHoursFields,
} from "@/app/staff/settings/_fields";
import { ImageUploadForm } from "@/app/staff/settings/_image-upload-form";
import { ArchiveSection } from "@/app/staff/settings/_resource-components";
import { ScheduleExceptionList } from "@/app/staff/settings/_schedule-exception-list";
import {
  CollapsedFields,
  selectFormState,
  SettingsButton,
  SettingsForm,
} from "@/app/staff/settings/_settings-form";
import { listProviders, listServices, loadScheduleExceptions } from "@/lib/features/booking";
import { getProviderPhotoVersion } from "@/lib/features/settings";

const RETURN_PATH = `${SETTINGS_PATH}/providers`;

const DEFAULT_WEEKLY_HOURS = [1, 2, 3, 4, 5].map((weekday) => ({
  weekday,
  startMinute: 9 * 60,
  endMinute: 17 * 60,
}));

async function renderPhotoSection(
  { context, form }: PageContext<"owner">,
  { id: providerId, hasPhoto }: { id: string; hasPhoto: boolean },
): Promise<ReactNode> {
  const version = await getProviderPhotoVersion(context, providerId);
  return (
    <Section title="Photo">
      {hasPhoto && (
        <div className="flex items-center gap-5">
          <ProviderPhoto providerId={providerId} />
          <SettingsButton
            name="remove-photo"
            hidden={{ providerId, version }}
            returnPath={`${RETURN_PATH}/${providerId}`}
          >
            Remove photo
          </SettingsButton>
        </div>
      )}
      <ImageUploadForm
        action={`/api/staff/providers/${providerId}/photo`}
        fieldName="photo"
        version={version}
        form={form}
      />
    </Section>
  );
}

async function renderOverridesSection(
  call: PageContext<"owner">,
  providerId: string,
): Promise<ReactNode> {
  const { context, query } = call;
  const returnPath = `${RETURN_PATH}/${providerId}`;
  const { exceptions, version } = await loadScheduleExceptions(context, providerId);
  const form = selectFormState(call.form, "override");
  return (
    <Section title="Different hours on one date">
      <p className="text-muted">
        These replace the weekly hours, even on a holiday. For an absence, add{" "}
        <a href="/staff/time-off" className="link">
          time off
        </a>
        , which helps you move the appointments.
      </p>
      <ScheduleExceptionList {...{ exceptions, providerId, version, returnPath }} />
      <SettingsForm
        name="override"
        submitLabel="Save this date"
        returnPath={returnPath}
        hidden={{ providerId, version }}
        query={query}
      >
        <DateInputField form={form} />
        <DailyHoursField
          name="hours"
          label="Hours on that date"
          hint={HOURS_HINT}
          value={undefined}
          form={form}
        />
      </SettingsForm>
    </Section>
  );
}

export default defineSettingsPage(async (call) => {
  const { context, business, params, query } = call;
  const provider = (await listProviders(context)).find(({ id }) => id === params.id);
  if (!provider && params.id !== "new") return notFoundScreen;
  const services = await listServices(context);
  const defaultHours =
    business.openingHours.length > 0 ? business.openingHours : DEFAULT_WEEKLY_HOURS;
  const form = selectFormState(call.form, "provider");
  return {
    title: provider?.name ?? "Add a provider",
    lead: provider
      ? "Appointments that are booked stand when the hours change."
      : "Someone whom customers can book.",
    back: { href: RETURN_PATH, label: "Providers" },
    content: (
      <>
        <div className="card">
          <SettingsForm
            name="provider"
            submitLabel="Save provider"
            returnPath={RETURN_PATH}
            hidden={{ id: provider?.id, version: provider?.version }}
            query={query}
          >
            <NameField value={provider?.name} form={form} />
            <Field
              name="title"
              label="Title"
              hint="Such as Dentist. Optional."
              maxLength={100}
              defaultValue={provider?.title}
              form={form}
            />
            <Field
              name="bio"
              label="About"
              hint="A few lines that anyone can read beside the calendar. Optional."
              rows={3}
              maxLength={500}
              defaultValue={provider?.bio}
              form={form}
            />
            <WeeklyHoursFields
              name="weeklyHours"
              label="Weekly hours"
              value={provider?.weeklyHours ?? defaultHours}
              form={form}
            />
            <CheckboxGroup
              name="serviceIds"
              label="Services"
              records={services}
              value={provider?.serviceIds ?? services.map(({ id }) => id)}
              form={form}
            />
            <CollapsedFields summary="Works in another time zone" form={form}>
              <Field
                name="timeZone"
                label="Time zone of these hours"
                options={[
                  { value: "", label: "The business's" },
                  ...listTimeZoneOptions(provider?.timeZone),
                ]}
                defaultValue={provider?.timeZone ?? ""}
                form={form}
              />
            </CollapsedFields>
          </SettingsForm>
        </div>
        {provider && (await renderPhotoSection(call, provider))}
        {provider && (await renderOverridesSection(call, provider.id))}
        {provider && <ArchiveSection kind="provider" resource={provider} />}
      </>
    ),
  };
});
