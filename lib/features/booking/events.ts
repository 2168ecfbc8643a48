import { z } from "zod";
import { AppointmentStatus } from "@/lib/platform/db/generated/enums";
import { defineEvent } from "@/lib/platform/events/domain-event";
import { AppointmentSummary } from "./appointments/appointment-summary";

export const AppointmentField = z.enum(["time", "provider", "service", "length", "room", "notes"]);
export type AppointmentField = z.infer<typeof AppointmentField>;

const SchedulePayload = z.object({
  revision: z.number(),
  providerId: z.string(),
  startsAt: z.iso.datetime(),
  changedFields: z.array(AppointmentField).optional(),
});

const AppointmentSnapshot = z.object({
  appointment: AppointmentSummary,
  staffMessage: z.string().optional(),
  recipientEmail: z.string().nullable(),
});

/** The values are stored in event names and in queued jobs. */
export const AppointmentChange = z.enum(["booked", "moved", "updated", "cancelled"]);
export type AppointmentChange = z.infer<typeof AppointmentChange>;

export const APPOINTMENT_CHANGE_EVENTS = {
  booked: defineEvent("appointment.booked", SchedulePayload, AppointmentSnapshot),
  moved: defineEvent("appointment.moved", SchedulePayload, AppointmentSnapshot),
  /** A change that keeps `startsAt`. */
  updated: defineEvent("appointment.updated", SchedulePayload, AppointmentSnapshot),
  cancelled: defineEvent("appointment.cancelled", SchedulePayload, AppointmentSnapshot),
} satisfies Record<AppointmentChange, object>;

/** Follows each `appointment.booked` of the series. Its subject is the first of `references`. */
export const appointmentSeriesBooked = defineEvent(
  "appointment.series_booked",
  z.object({ references: z.array(z.string()) }),
  z.object({ recipientEmail: z.string().nullable() }),
);

export const appointmentConfirmed = defineEvent("appointment.confirmed", z.object({}));
export const appointmentUnconfirmed = defineEvent("appointment.unconfirmed", z.object({}));

/** `overlaps` is a comma-separated list of appointment references. */
export const appointmentOverbooked = defineEvent(
  "appointment.overbooked",
  z.object({ overlaps: z.string() }),
);

/** Staff kept the appointment as booked. `conflict` is an `AvailabilityConflict`. */
export const appointmentConflictAccepted = defineEvent(
  "appointment.conflict_accepted",
  z.object({ conflict: z.string() }),
);

/** `was` is the previous status. Only a no-show has a `reason`. */
const AttendancePayload = z.object({
  was: z.enum(AppointmentStatus),
  reason: z.string().optional(),
});

/** Keyed by the new status. */
export const ATTENDANCE_EVENTS = {
  arrived: defineEvent("appointment.arrived", AttendancePayload),
  done: defineEvent("appointment.done", AttendancePayload),
  no_show: defineEvent("appointment.no_show", AttendancePayload),
  booked: defineEvent("appointment.unmarked", AttendancePayload),
};

export const appointmentCharged = defineEvent(
  "appointment.charged",
  z.object({ accountId: z.string(), amountMinor: z.number() }),
);

export const appointmentChargeVoided = defineEvent(
  "appointment.charge_voided",
  z.object({ accountId: z.string(), amountMinor: z.number(), reason: z.string() }),
);

/** Follows `appointment.cancelled`. */
export const appointmentCancelledLate = defineEvent(
  "appointment.cancelled_late",
  z.object({ reason: z.string().optional() }),
);

const FeePayload = z.object({ amountMinor: z.number() });

export const FEE_EVENTS = {
  posted: defineEvent("appointment.fee_posted", FeePayload),
  waived: defineEvent("appointment.fee_waived", FeePayload),
};

/** `provider` is the provider's name. */
const TimeOffPayload = z.object({
  provider: z.string(),
  startsAt: z.iso.datetime(),
  endsAt: z.iso.datetime(),
});

export const timeOffAdded = defineEvent("time_off.added", TimeOffPayload);
export const timeOffRemoved = defineEvent("time_off.removed", TimeOffPayload);

/** The subject is the login, and `provider` is the provider's name. */
export const calendarFeedCreated = defineEvent(
  "calendar_feed.created",
  z.object({ provider: z.string() }),
);
export const calendarFeedRevoked = defineEvent("calendar_feed.revoked", z.object({}));

export const personLinked = defineEvent("person.linked", z.object({}));
export const personLinkFailed = defineEvent("person.link_failed", z.object({}));
