import type { ReactNode } from "react";
import { Field, type FormState } from "@/app/_components/field";
import {
  DurationMinutes,
  MIN_DURATION_MINUTES,
} from "@/app/api/staff/appointments/_appointment-form";
import {
  getAppointmentVersion,
  getDurationMinutes,
  isSlotEditable,
  listFrontDeskServices,
  previewSlot,
  type Appointment,
} from "@/lib/features/booking";
import { MAX_STAFF_NOTES_CHARS } from "@/lib/features/people";
import { calculateVersion } from "@/lib/platform/commands/version";
import { formatMoney } from "@/lib/shared/money/money";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { DAY_MINUTES } from "@/lib/shared/time/units";
import { AppointmentForm, selectForm, type AppointmentSectionProps } from "./appointment-form";
import { ScrollIntoView } from "./scroll-into-view";
import { ServiceLengthFields } from "./service-length-fields";
import { getApprovalFields, SlotWarning } from "./slot-warning";

const FIELD_NAMES = ["serviceId", "durationMinutes", "staffNotes"] as const;
type EditValues = Record<(typeof FIELD_NAMES)[number], string>;

function hashFieldValue(value: string): string {
  return calculateVersion(value.replaceAll("\r\n", "\n").trim());
}

function getStoredValues(appointment: Appointment): EditValues {
  const { serviceId, staffNotes } = appointment;
  return {
    serviceId,
    durationMinutes: String(getDurationMinutes(appointment)),
    staffNotes: staffNotes ?? "",
  };
}

/** The hidden fields from which `mergeEditValues` finds the fields that the user edited. */
export function getShownValueHashes(appointment: Appointment): Record<string, string> {
  const values = getStoredValues(appointment);
  return Object.fromEntries(
    FIELD_NAMES.map((name) => [`${name}Hash`, hashFieldValue(values[name])]),
  );
}

/**
 * The stored values, replaced by those that the user edited in the rejected `form`. Submitting them
 * again therefore does not revert a concurrent change to another field.
 */
export function mergeEditValues(appointment: Appointment, form: FormState | null): EditValues {
  const values = getStoredValues(appointment);
  for (const name of FIELD_NAMES) {
    const submitted = form?.values[name];
    if (submitted !== undefined && hashFieldValue(submitted) !== form?.values[`${name}Hash`])
      values[name] = submitted;
  }
  return values;
}

export async function renderEditForm(section: AppointmentSectionProps): Promise<ReactNode> {
  const { context, business } = section.page;
  const { appointment } = section.details;
  const { providerId, personId } = appointment;
  const rejectedForm = selectForm(section.page.form, "edit");
  const stored = getStoredValues(appointment);
  const isEditable = isSlotEditable(appointment);
  const values = mergeEditValues(appointment, rejectedForm);
  const form = { values, fields: rejectedForm?.fields ?? [] };

  const { serviceId } = values;
  const durationMinutes = DurationMinutes.safeParse(Number(values.durationMinutes)).data;
  const isSlotEdited =
    serviceId !== stored.serviceId || values.durationMinutes !== stored.durationMinutes;
  const preview =
    isEditable && isSlotEdited && durationMinutes !== undefined
      ? await previewSlot(
          context,
          { serviceId, providerId, durationMinutes, personId, appointment },
          appointment.startsAt.getTime(),
        )
      : null;
  const services = [
    {
      ...appointment.service,
      id: appointment.serviceId,
      priceMinor: appointment.priceMinor,
      durationMinutes: getDurationMinutes(appointment),
    },
    ...(await listFrontDeskServices(context)).filter(
      ({ id, providers }) =>
        id !== appointment.serviceId && providers.some((provider) => provider.id === providerId),
    ),
  ];
  const version = getAppointmentVersion(appointment);
  const hidden = {
    formName: "edit",
    version,
    ...getShownValueHashes(appointment),
    ...(preview?.ok && getApprovalFields(preview.data)),
    ...(!isEditable && { serviceId: stored.serviceId, durationMinutes: stored.durationMinutes }),
  };
  const hasConflict = preview?.ok === true && preview.data.hasConflict;
  // `key` remounts the uncontrolled fields when a live render brings another `version`.
  return (
    <AppointmentForm
      key={version}
      section={section}
      action="edit"
      hidden={hidden}
      className="space-y-3"
    >
      {isEditable && (
        <ServiceLengthFields
          minutesByServiceId={Object.fromEntries(
            services.map((service) => [service.id, service.durationMinutes]),
          )}
        >
          <Field
            name="serviceId"
            label="Service"
            options={services.map(({ id, name, priceMinor }) => ({
              value: id,
              label: `${wrapBidiIsolate(name)}, ${formatMoney(priceMinor, business.currency)}`,
            }))}
            form={form}
          />
          <Field
            name="durationMinutes"
            label="Minutes"
            type="number"
            min={MIN_DURATION_MINUTES}
            max={DAY_MINUTES}
            required
            form={form}
          />
        </ServiceLengthFields>
      )}
      <Field
        name="staffNotes"
        label="Staff note"
        hint={
          rejectedForm && values.staffNotes !== stored.staffNotes && stored.staffNotes
            ? `Saved now: ${wrapBidiIsolate(stored.staffNotes)}`
            : undefined
        }
        placeholder="Only staff see this."
        rows={2}
        maxLength={MAX_STAFF_NOTES_CHARS}
        form={form}
      />
      <ScrollIntoView isActive={preview !== null}>
        {preview && <SlotWarning preview={preview} timeZone={business.timeZone} />}
        <button className={hasConflict ? "button-danger" : "button-plain"}>
          {hasConflict ? "Save anyway" : "Save changes"}
        </button>
      </ScrollIntoView>
    </AppointmentForm>
  );
}
