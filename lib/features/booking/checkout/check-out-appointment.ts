import { z } from "zod";
import {
  enqueueReceiptEmail,
  findLiveCharge,
  postCheckout,
  resolvePayerAccountId,
  validateInsuranceAmount,
  type CounterPayment,
  type PayerChoice,
} from "@/lib/features/billing";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import { deduplicateRequest } from "@/lib/platform/commands/idempotency";
import type { UserActor } from "@/lib/platform/context/actor";
import type { RootContext } from "@/lib/platform/context/app-context";
import type { DbTransaction } from "@/lib/platform/db/client";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { toFailure, toSuccess, type Failure, type Result } from "@/lib/shared/result";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { findAppointment, type Appointment } from "../appointments/appointment-repository";
import { lockCalendar } from "../appointments/lock-calendar";
import { createFrontDeskContext, type FrontDeskContext } from "../booking-context";
import { APPOINTMENT_CHANGED, APPOINTMENT_NOT_FOUND } from "../booking-errors";
import { appointmentCharged, ATTENDANCE_EVENTS } from "../events";
import { listAllowedAttendanceStatuses } from "../front-desk/set-attendance-status";

export interface CheckoutInput extends PayerChoice {
  nonce: string;
  /** The `revision` and `checkoutCount` that the form showed. */
  revision: number;
  checkoutCount: number;
  /** 0 posts no charge. */
  amountMinor: number;
  /** Defaults to the service's name. */
  description?: string;
  insuranceMinor: number;
  dueDate?: string;
  payments: CounterPayment[];
  emailsReceipt?: boolean;
}

/** `receiptId` is null if nothing was charged or paid. */
const CheckoutOutput = z.object({ reference: z.string(), receiptId: z.string().nullable() });
type CheckoutResult = Result<z.infer<typeof CheckoutOutput>>;

const ALREADY_CHECKED_OUT = toFailure(
  "CHANGED",
  "This appointment was already checked out, so this form posted no charge and no payment.",
);

/** Null if the status and date of `appointment` allow a checkout at `now`. */
export function validateCheckoutStatus(
  appointment: Appointment,
  now: number,
  timeZone: string,
): Failure | null {
  const { status } = appointment;
  if (status === "cancelled") return toFailure("CANCELLED", "This appointment was canceled.");
  if (status === "no_show")
    return toFailure("CHANGED", "This appointment is marked as a no-show. Check it in first.");
  return status === "done" ||
    listAllowedAttendanceStatuses(appointment, now, timeZone).includes("done")
    ? null
    : toFailure("UNCHANGED", "An appointment can't be checked out before its day.");
}

/** Marks the appointment done, and posts its charge and payments, in one transaction. */
export function checkOutAppointment(
  context: RootContext<UserActor>,
  reference: string,
  input: CheckoutInput,
): Promise<CheckoutResult> {
  const request = { name: "desk_checkout", input: [reference, input], data: CheckoutOutput };
  return executeCommand<UserActor, CheckoutResult>(
    context,
    async (transaction) => {
      const frontDesk = createFrontDeskContext(transaction);
      const appointment = await findAppointment(frontDesk, reference);
      return appointment ? applyCheckout(frontDesk, appointment, input) : APPOINTMENT_NOT_FOUND;
    },
    // The lock excludes `mergePeople`, which could delete the appointment's person.
    { idempotency: deduplicateRequest(request), lock: ({ db }) => lockCalendar(db, "shared") },
  );
}

/** Locks the appointment's row, and returns it with its current status. */
export async function lockAppointment(
  db: DbTransaction,
  appointment: Appointment,
): Promise<Appointment> {
  const [row] = await db.$queryRaw<[Pick<Appointment, "status" | "revision" | "checkoutCount">]>`
    SELECT status::text, revision, "checkoutCount" FROM "Appointment" WHERE id = ${appointment.id}
    FOR NO KEY UPDATE`;
  return { ...appointment, ...row };
}

/** Locks the people, the appointment and the account, in that order. */
export async function applyCheckout(
  context: FrontDeskContext<DbTransaction>,
  appointment: Appointment,
  input: Omit<CheckoutInput, "nonce">,
): Promise<CheckoutResult> {
  const { db, now } = context;
  const { id, reference, personId, service } = appointment;
  const { amountMinor, insuranceMinor, dueDate, payments, description = service.name } = input;
  const validation = validateInsuranceAmount(input);
  if (!validation.ok) return validation;
  const hasEntries = amountMinor > 0 || payments.length > 0;
  const payer = hasEntries ? await resolvePayerAccountId(context, personId, input) : null;

  const current = await lockAppointment(db, appointment);
  const { timeZone } = await getSettings(context);
  const statusFailure = validateCheckoutStatus(current, now, timeZone);
  if (statusFailure) return statusFailure;
  if (current.checkoutCount !== input.checkoutCount || (await findLiveCharge(db, id)))
    return ALREADY_CHECKED_OUT;
  if (current.revision !== input.revision || current.revision !== appointment.revision)
    return APPOINTMENT_CHANGED;
  if (payer && !payer.ok) return payer;

  const sequence = current.checkoutCount + 1;
  await db.appointment.update({ where: { id }, data: { status: "done", checkoutCount: sequence } });
  if (current.status !== "done") {
    const payload = { was: current.status };
    await emitEvent(context, ATTENDANCE_EVENTS.done, { subject: reference, payload });
  }
  if (!payer) return toSuccess({ reference, receiptId: null });

  const accountId = payer.data;
  const receipt = await postCheckout(context, {
    ...{ accountId, appointmentId: id, sequence, personId },
    ...{ amountMinor, description, insuranceMinor, dueDate, payments },
    serviceDate: getLocalDate(appointment.startsAt.getTime(), timeZone),
  });
  if (!receipt.ok) return receipt;
  if (amountMinor > 0) {
    const payload = { accountId, amountMinor };
    await emitEvent(context, appointmentCharged, { subject: reference, payload });
  }
  const email = input.emailsReceipt ? await enqueueReceiptEmail(context, receipt.data) : null;
  return email && !email.ok ? email : toSuccess({ reference, receiptId: receipt.data });
}
