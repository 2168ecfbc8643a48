import { Field } from "@/app/_components/field";
import { notFoundScreen } from "@/app/_components/http-error-screens";
import { defineSettingsPage, SETTINGS_PATH } from "@/app/staff/settings/_define-settings-page";
import { CheckboxGroup, IntegerField, NameField, PriceField } from "@/app/staff/settings/_fields";
import { ArchiveSection } from "@/app/staff/settings/_resource-components";
import {
  CollapsedFields,
  selectFormState,
  SettingsForm,
} from "@/app/staff/settings/_settings-form";
import { listProviders, listRooms, listServices, pickServiceColor } from "@/lib/features/booking";
import { ColorField } from "./_color-field";
import { ServiceControlFields } from "./_control-fields";

const RETURN_PATH = `${SETTINGS_PATH}/services`;

const DEFAULT_VALUES = {
  name: "",
  description: "",
  durationMinutes: 30,
  priceMinor: 0,
  audience: "everyone" as const,
  isPriceHidden: false,
  intakeQuestions: [],
  stepMinutes: 30,
  bufferBeforeMinutes: 0,
  bufferAfterMinutes: 0,
  noticeMinutes: 60,
  horizonDays: 90,
  changeCutoffMinutes: 60,
};

export default defineSettingsPage(async (call) => {
  const { context, business, params, query } = call;
  const services = await listServices(context);
  const service = services.find(({ id }) => id === params.id);
  if (!service && params.id !== "new") return notFoundScreen;
  const providers = await listProviders(context);
  const rooms = await listRooms(context);
  const values = service ?? {
    ...DEFAULT_VALUES,
    color: pickServiceColor(services),
    providerIds: providers.map(({ id }) => id),
    roomIds: [],
  };
  const form = selectFormState(call.form, "service");
  return {
    title: service?.name ?? "Add a service",
    lead: service && "Appointments that are booked keep their time and their price.",
    back: { href: RETURN_PATH, label: "Services" },
    content: (
      <>
        <div className="card">
          <SettingsForm
            name="service"
            submitLabel="Save service"
            returnPath={RETURN_PATH}
            hidden={{ id: service?.id, version: service?.version }}
            query={query}
          >
            <NameField value={values.name} form={form} />
            <Field
              name="description"
              label="Description"
              hint="A sentence for customers. Optional."
              rows={2}
              maxLength={500}
              defaultValue={values.description}
              form={form}
            />
            <IntegerField
              name="durationMinutes"
              label="Length (minutes)"
              value={values.durationMinutes}
              form={form}
            />
            <PriceField
              name="priceMinor"
              label="Price"
              value={values.priceMinor}
              currency={business.currency}
              form={form}
            />
            <ColorField value={values.color} form={form} />
            <CheckboxGroup
              name="providerIds"
              label="Who provides it"
              records={providers}
              value={values.providerIds}
              form={form}
            />
            <CheckboxGroup
              name="roomIds"
              label="Rooms"
              hint="A new appointment takes any one of those ticked. Tick none if it needs no room."
              records={rooms}
              value={values.roomIds}
              form={form}
            />
            <ServiceControlFields values={values} form={form} />
            <CollapsedFields summary="Booking rules" form={form}>
              <IntegerField
                name="stepMinutes"
                label="Start times every (minutes)"
                value={values.stepMinutes}
                form={form}
              />
              <IntegerField
                name="bufferBeforeMinutes"
                label="Setup time (minutes)"
                value={values.bufferBeforeMinutes}
                form={form}
              />
              <IntegerField
                name="bufferAfterMinutes"
                label="Clean-up time (minutes)"
                value={values.bufferAfterMinutes}
                form={form}
              />
              <IntegerField
                name="noticeMinutes"
                label="Notice needed (minutes)"
                hint="A day is 1440."
                value={values.noticeMinutes}
                form={form}
              />
              <IntegerField
                name="horizonDays"
                label="Can be booked ahead (days)"
                value={values.horizonDays}
                form={form}
              />
              <IntegerField
                name="changeCutoffMinutes"
                label="Cancellation window (minutes)"
                hint="After this, customers must call to move or cancel."
                value={values.changeCutoffMinutes}
                form={form}
              />
            </CollapsedFields>
          </SettingsForm>
        </div>
        {service && <ArchiveSection kind="service" resource={service} />}
      </>
    ),
  };
});
