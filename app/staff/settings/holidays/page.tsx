import { Section } from "@/app/_components/section";
import { loadScheduleExceptions } from "@/lib/features/booking";
import { defineSettingsPage, SETTINGS_PATH } from "../_define-settings-page";
import { DateInputField, NameField } from "../_fields";
import { ScheduleExceptionList } from "../_schedule-exception-list";
import { selectFormState, SettingsForm } from "../_settings-form";

const RETURN_PATH = `${SETTINGS_PATH}/holidays`;

export default defineSettingsPage(async ({ context, query, form: pageForm }) => {
  const { exceptions, version } = await loadScheduleExceptions(context);
  const form = selectFormState(pageForm, "holiday");
  return {
    title: "Holidays",
    lead: "Nothing can be booked on these dates, except with a provider who has hours for that date.",
    content: (
      <>
        <ScheduleExceptionList exceptions={exceptions} version={version} returnPath={RETURN_PATH} />
        <Section title="Add a holiday">
          <SettingsForm
            name="holiday"
            submitLabel="Add holiday"
            returnPath={RETURN_PATH}
            hidden={{ version }}
            query={query}
          >
            <DateInputField form={form} />
            <NameField form={form} />
          </SettingsForm>
        </Section>
      </>
    ),
  };
});
