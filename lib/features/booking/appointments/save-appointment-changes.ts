import type { DbTransaction } from "@/lib/platform/db/client";
import { toFailure, toSuccess, type Result } from "@/lib/shared/result";
import { toDateRange } from "@/lib/shared/time/intervals";
import type { AvailableSlot, Closure } from "../availability/list-available-slots";
import type { BookingContext } from "../booking-context";
import { SLOT_LOST } from "../booking-errors";
import { acceptCurrentConflict } from "../conflicts/accept-conflict";
import { AppointmentField } from "../events";
import {
  APPOINTMENT_INCLUDE,
  getDurationMinutes,
  type Appointment,
} from "./appointment-repository";
import { resolveApprovedAllocation, type OfferedSlot } from "./book-appointment";
import { emitAppointmentChange } from "./emit-appointment-change";
import { getSlotSpan, reserveResources } from "./reserve-resources";
import { getUnavailableSlotFailure } from "./service-audience";

type EditableColumn = "startsAt" | "endsAt" | "providerId" | "roomId" | "serviceId" | "staffNotes";

export interface AppointmentChanges {
  values: Partial<Pick<Appointment, EditableColumn | "priceMinor" | "revision">>;
  /** The appointments that the new slot overbooks. */
  overlaps: Appointment[];
  /** The closure that staff approved for the new slot. */
  closure?: Closure;
  /** Added to the email. */
  staffMessage?: string;
}

export function listChangedFields(
  previous: Appointment,
  values: AppointmentChanges["values"],
): AppointmentField[] {
  const next = { ...previous, ...values };
  const isChanged = {
    time: next.startsAt.getTime() !== previous.startsAt.getTime(),
    provider: next.providerId !== previous.providerId,
    service: next.serviceId !== previous.serviceId,
    length: getDurationMinutes(next) !== getDurationMinutes(previous),
    room: next.roomId !== previous.roomId,
    notes: next.staffNotes !== previous.staffNotes,
  };
  return AppointmentField.options.filter((field) => isChanged[field]);
}

/** True if a change to `fields` is emailed to the customer. */
export function hasCustomerVisibleChange(fields: AppointmentField[]): boolean {
  return fields.some((field) => field !== "room" && field !== "notes");
}

/** Puts `roomId` first in `slot.roomIds`, so that an appointment keeps its room while that is free. */
export function prioritizeRoom(slot: AvailableSlot, roomId: string | null): AvailableSlot {
  const roomIds = slot.roomIds?.toSorted((a, b) => Number(b === roomId) - Number(a === roomId));
  return { ...slot, roomIds };
}

/** Requires that the reservations of `previous` are deleted. Only a new service changes the price. */
export async function reserveReplacementSlot(
  context: BookingContext<DbTransaction>,
  previous: Appointment,
  slot: OfferedSlot,
): Promise<Result<AppointmentChanges>> {
  const allocation = await resolveApprovedAllocation(context, slot, previous.personId, previous.id);
  if (!allocation) return getUnavailableSlotFailure(context, slot.serviceId);
  const availableSlot = prioritizeRoom(allocation.availableSlot, previous.roomId);
  const resourceIds = await reserveResources(context.db, previous, {
    ...allocation,
    availableSlot,
  });
  if (!resourceIds) return SLOT_LOST;
  const { id: serviceId, priceMinor } = availableSlot.service;
  const values = {
    ...resourceIds,
    ...toDateRange(getSlotSpan(availableSlot)),
    ...(serviceId !== previous.serviceId && { serviceId, priceMinor }),
  };
  return toSuccess({ values, overlaps: allocation.overlaps, closure: allocation.closure });
}

/** Emits `appointment.moved` if `startsAt` changes, and otherwise `appointment.updated`. */
export async function saveAppointmentChanges(
  context: BookingContext<DbTransaction>,
  previous: Appointment,
  { values, overlaps, closure, staffMessage }: AppointmentChanges,
): Promise<Result<Appointment>> {
  const changedFields = listChangedFields(previous, values);
  if (changedFields.length === 0)
    return toFailure("UNCHANGED", "It is already at that time. Choose another.");
  const isMoved = changedFields.includes("time");
  const appointment = await context.db.appointment.update({
    where: { id: previous.id },
    data: {
      ...values,
      ...(isMoved && { rescheduledAt: new Date(context.now), remindedAt: null, confirmedAt: null }),
    },
    include: APPOINTMENT_INCLUDE,
  });
  if (closure) await acceptCurrentConflict(context, previous.id);
  await emitAppointmentChange(context, isMoved ? "moved" : "updated", appointment, overlaps, {
    changedFields,
    staffMessage,
    isSilent: appointment.status !== "booked" || !hasCustomerVisibleChange(changedFields),
  });
  return toSuccess(appointment);
}
