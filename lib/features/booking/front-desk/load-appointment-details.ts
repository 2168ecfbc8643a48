import {
  listAppointmentCharges,
  listCheckoutPayments,
  loadGuarantorPayer,
  type CounterEntry,
  type Payer,
} from "@/lib/features/billing";
import type { UserActor } from "@/lib/platform/context/actor";
import type { AppContext } from "@/lib/platform/context/app-context";
import { getSettings } from "@/lib/platform/settings/business-settings";
import type { Failure } from "@/lib/shared/result";
import { findAppointment, type Appointment } from "../appointments/appointment-repository";
import { createFrontDeskContext } from "../booking-context";
import { validateCheckoutStatus } from "../checkout/check-out-appointment";
import { isInsideCancellationWindow } from "../checkout/record-absence";
import { listVoidablePayments } from "../checkout/void-appointment-charge";
import { loadPersonOverview, type PersonOverview } from "./load-person-overview";
import { listAllowedAttendanceStatuses, type AttendanceStatus } from "./set-attendance-status";

export interface AppointmentDetails {
  appointment: Appointment;
  overview: PersonOverview;
  guarantor: Payer;
  /** Its charges, fees and checkout payments, voided or not, oldest first. */
  entries: CounterEntry[];
  /** The unvoided charge or fee. */
  liveCharge: CounterEntry | null;
  /** The payments that can be voided with `liveCharge`. */
  voidablePayments: CounterEntry[];
  /** Null if its status and date allow a checkout. */
  checkoutFailure: Failure | null;
  isInsideCancellationWindow: boolean;
  /** Empty while a charge other than a fee is live. */
  allowedStatuses: AttendanceStatus[];
}

/** For staff. Returns null if `reference` is unknown. */
export async function loadAppointmentDetails(
  context: AppContext<UserActor>,
  reference: string,
): Promise<AppointmentDetails | null> {
  const { db, now } = context;
  const appointment = await findAppointment(createFrontDeskContext(context), reference);
  const overview = appointment && (await loadPersonOverview(context, appointment.personId));
  if (!appointment || !overview) return null;
  const charges = await listAppointmentCharges(db, appointment.id);
  const payments = await listCheckoutPayments(db, appointment);
  const liveCharge = charges.find(({ correction }) => !correction) ?? null;
  const { timeZone } = await getSettings(context);
  return {
    appointment,
    overview,
    guarantor: await loadGuarantorPayer(context, overview.person),
    entries: [...charges, ...payments].sort((left, right) => left.id.localeCompare(right.id)),
    liveCharge,
    voidablePayments:
      liveCharge?.type === "charge" ? listVoidablePayments(liveCharge, payments) : [],
    checkoutFailure: validateCheckoutStatus(appointment, now, timeZone),
    isInsideCancellationWindow: isInsideCancellationWindow(appointment, now),
    allowedStatuses:
      liveCharge?.type === "charge"
        ? []
        : listAllowedAttendanceStatuses(appointment, now, timeZone),
  };
}
