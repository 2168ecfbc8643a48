import type { ReactNode } from "react";
import { Notice } from "@/app/_components/notice";
import { HiddenFields } from "@/app/_components/post-form";
import {
  findNextAvailableSlots,
  getDurationMinutes,
  hasCustomerVisibleChange,
  listChangedFields,
  listFrontDeskServices,
  previewSlot,
  type SlotPreview,
} from "@/lib/features/booking";
import { getRecipientEmail } from "@/lib/features/people";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { formatDuration } from "@/lib/shared/time/format-time";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { CALENDAR_PATH } from "../../_front-desk/paths";
import { PersonWarnings } from "../../_front-desk/person-warnings";
import {
  AppointmentForm,
  type AppointmentSectionProps,
} from "../../appointments/_shared/appointment-form";
import { ConcurrentChangeNotice } from "../../appointments/_shared/appointment-history";
import { FactList, formatTimeRange } from "../../appointments/_shared/fact-list";
import { getApprovalFields, SlotWarning } from "../../appointments/_shared/slot-warning";
import { DraftEditor, DraftSubmitButton } from "./draft-editor";
import { buildPanelPath, parseSlotParams } from "./panel-location";
import { resolveProviderId, SlotFields, SlotList } from "./slot-controls";

interface Placement {
  startsAt: Date;
  endsAt: Date;
  provider: { name: string };
  room?: { name: string } | null;
}

function formatPlacement({ page }: AppointmentSectionProps, placement: Placement): string {
  const details = [
    placement.provider.name,
    placement.room?.name,
    formatDuration(getDurationMinutes(placement)),
  ];
  return `${formatTimeRange(page, placement)}\n${details.flatMap((text) => (text ? wrapBidiIsolate(text) : [])).join(" · ")}`;
}

interface ConfirmationProps {
  section: AppointmentSectionProps;
  preview: SlotPreview;
  startsAt: number;
  durationMinutes: number;
}

function RescheduleConfirmation({
  section,
  preview,
  startsAt,
  durationMinutes,
}: ConfirmationProps): ReactNode {
  const { appointment } = section.details;
  const { provider, room, hasConflict } = preview;
  const span = {
    startsAt: new Date(startsAt),
    endsAt: new Date(startsAt + durationMinutes * MINUTE_MS),
  };
  const changedFields = listChangedFields(appointment, {
    ...span,
    providerId: provider.id,
    roomId: room?.id ?? null,
  });
  if (changedFields.length === 0)
    return <Notice>It is already at that time. Choose another.</Notice>;
  const email = getRecipientEmail(appointment.person);
  const emailText = email ? `Goes to ${email}` : "None, so tell them yourself";
  const hidden = {
    startsAt: span.startsAt.toISOString(),
    providerId: provider.id,
    roomId: room?.id,
    newDurationMinutes: durationMinutes,
    ...getApprovalFields(preview),
  };
  const label = changedFields.includes("time") ? "Reschedule" : "Save";
  return (
    <AppointmentForm
      section={section}
      action="move"
      hidden={hidden}
      className="space-y-3 rounded-lg bg-paper p-3"
    >
      <FactList
        facts={[
          { label: "From", value: formatPlacement(section, appointment) },
          { label: "To", value: formatPlacement(section, { ...span, provider, room }) },
          {
            label: "Email",
            value: hasCustomerVisibleChange(changedFields)
              ? emailText
              : "None for a change of room",
          },
        ]}
      />
      <SlotWarning
        preview={{ ok: true, data: preview }}
        timeZone={section.page.business.timeZone}
      />
      <DraftSubmitButton
        className={`w-full ${hasConflict ? "button-danger" : "button"}`}
        data-initial-focus={hasConflict ? undefined : ""}
      >
        {hasConflict ? `${label} anyway` : `${label} appointment`}
      </DraftSubmitButton>
    </AppointmentForm>
  );
}

/** The body of the panel for `action=reschedule` and for `moveTo`. */
export async function renderReschedule(section: AppointmentSectionProps): Promise<ReactNode> {
  const { page, location } = section;
  const {
    context,
    query,
    business: { timeZone },
  } = page;
  const { appointment, overview } = section.details;
  const { reference, serviceId, personId } = appointment;
  const service = (await listFrontDeskServices(context)).find(({ id }) => id === serviceId);
  if (!service)
    return (
      <Notice tone="caution">
        Nobody offers this service now. Change the service, or cancel this appointment.
      </Notice>
    );

  const params = parseSlotParams(query, query.moveTo, timeZone);
  const { startsAt, time, minutes } = params;
  const today = getLocalDate(context.now, timeZone);
  const currentDay = getLocalDate(appointment.startsAt.getTime(), timeZone);
  const day = params.day ?? (currentDay > today ? currentDay : today);
  const requestedProviderId = query.providerId ?? appointment.providerId;
  const providerId = resolveProviderId(service, requestedProviderId);
  // The current room is only preferred, so another is used if it is reserved.
  const roomId = params.roomId === appointment.roomId ? undefined : params.roomId;
  const durationMinutes = minutes ?? getDurationMinutes(appointment);
  const request = { serviceId, providerId, roomId, durationMinutes, personId, appointment };
  const preview = startsAt === undefined ? null : await previewSlot(context, request, startsAt);
  const slots = await findNextAvailableSlots(context, request, day > today ? day : today);

  const isProviderReplaced = requestedProviderId !== "" && providerId === null;
  const isRoomReplaced = roomId !== undefined && !service.rooms.some(({ id }) => id === roomId);
  const fixedParams = {
    appointment: reference,
    action: "reschedule",
    roomId: isRoomReplaced ? undefined : roomId,
  };
  const values = { providerId: providerId ?? "", minutes: minutes?.toString(), day, time };
  const fields = (
    <>
      <HiddenFields hidden={{ ...location.scheduleQuery, ...fixedParams, moveTo: query.moveTo }} />
      <SlotFields
        service={service}
        values={values}
        defaultMinutes={getDurationMinutes(appointment)}
      />
    </>
  );
  return (
    <>
      <ConcurrentChangeNotice {...section} />
      <PersonWarnings overview={overview} />
      <DraftEditor
        action={CALENDAR_PATH}
        draftKey={JSON.stringify(query)}
        values={values}
        fields={fields}
      >
        {(isProviderReplaced || isRoomReplaced) && (
          <Notice tone="caution">
            That {isProviderReplaced ? "provider" : "room"} is not available for{" "}
            {wrapBidiIsolate(service.name)}, so others are offered.
          </Notice>
        )}
        {preview?.ok && startsAt !== undefined ? (
          <RescheduleConfirmation
            preview={preview.data}
            {...{ section, startsAt, durationMinutes }}
          />
        ) : (
          <FactList facts={[{ label: "Now", value: formatPlacement(section, appointment) }]} />
        )}
        {preview?.ok === false && <SlotWarning preview={preview} timeZone={timeZone} />}
        <SlotList
          slots={slots}
          buildPath={(moveTo, slotProviderId) =>
            buildPanelPath(location, {
              ...fixedParams,
              minutes: values.minutes,
              moveTo,
              providerId: slotProviderId,
            })
          }
        />
      </DraftEditor>
    </>
  );
}
