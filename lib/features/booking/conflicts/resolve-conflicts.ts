import { z } from "zod";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import { deduplicateRequest } from "@/lib/platform/commands/idempotency";
import type { UserActor } from "@/lib/platform/context/actor";
import type { RootContext } from "@/lib/platform/context/app-context";
import type { DbTransaction } from "@/lib/platform/db/client";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { toFailure, toSuccess, type Result } from "@/lib/shared/result";
import {
  APPOINTMENT_INCLUDE,
  findAppointment,
  getDurationMinutes,
  type Appointment,
} from "../appointments/appointment-repository";
import { cancelAppointment } from "../appointments/cancel-appointment";
import { lockCalendar } from "../appointments/lock-calendar";
import {
  reserveReplacementSlot,
  saveAppointmentChanges,
} from "../appointments/save-appointment-changes";
import { createFrontDeskContext, type FrontDeskContext } from "../booking-context";
import { APPOINTMENT_CHANGED, APPOINTMENT_NOT_FOUND, SLOT_LOST } from "../booking-errors";
import { lockAppointment } from "../checkout/check-out-appointment";
import { appointmentConflictAccepted } from "../events";
import { acceptCurrentConflict, loadCurrentConflict } from "./accept-conflict";

export const ConflictOperation = z.enum(["reassign", "cancel", "keep"]);
export type ConflictOperation = z.infer<typeof ConflictOperation>;

const AppliedOutcome = z.enum(["provider_changed", "room_changed", "canceled", "kept"]);
type AppliedResult = Result<z.infer<typeof AppliedOutcome>>;

/** An applied change, or the reason that the appointment was skipped. */
export const ConflictOutcome = z.enum([
  ...AppliedOutcome.options,
  "stale",
  "no_conflict",
  "no_substitute",
]);
export type ConflictOutcome = z.infer<typeof ConflictOutcome>;

const NO_CONFLICT = toFailure("UNCHANGED", "That appointment no longer has a conflict.");

/** An appointment as staff saw it. A check-in changes `status` but not `revision`. */
export interface ConflictSelection {
  reference: string;
  revision: number;
  status: Appointment["status"];
  /** The substitute that was shown. "reassign" skips an appointment without `providerId`. */
  providerId?: string;
  roomId?: string;
}

interface ConflictResolution {
  nonce: string;
  operation: ConflictOperation;
  /** Added to each email. */
  staffMessage?: string;
}

async function reassignAppointment(
  context: FrontDeskContext<DbTransaction>,
  previous: Appointment,
  { providerId, roomId, staffMessage }: ConflictSelection & ConflictResolution,
): Promise<AppliedResult> {
  if (providerId === undefined) return SLOT_LOST;
  await context.db.reservation.deleteMany({ where: { appointmentId: previous.id } });
  const reserved = await reserveReplacementSlot(context, previous, {
    ...{ providerId, roomId, serviceId: previous.serviceId },
    startsAt: previous.startsAt.getTime(),
    durationMinutes: getDurationMinutes(previous),
  });
  if (!reserved.ok) return SLOT_LOST;
  const values = { ...reserved.data.values, revision: previous.revision + 1 };
  const saved = await saveAppointmentChanges(context, previous, {
    ...reserved.data,
    values,
    staffMessage,
  });
  if (!saved.ok) return saved;
  return toSuccess(providerId === previous.providerId ? "room_changed" : "provider_changed");
}

async function applyResolution(
  context: FrontDeskContext<DbTransaction>,
  input: ConflictSelection & ConflictResolution,
): Promise<AppliedResult> {
  const { db } = context;
  // `findAppointment` caches by context, and this row is read before the lock.
  const found = await findAppointment({ ...context }, input.reference);
  if (!found) return APPOINTMENT_NOT_FOUND;
  const { id } = await lockAppointment(db, found);
  const appointment = await db.appointment.findUniqueOrThrow({
    where: { id },
    include: APPOINTMENT_INCLUDE,
  });
  if (appointment.revision !== input.revision || appointment.status !== input.status)
    return APPOINTMENT_CHANGED;
  const current = await loadCurrentConflict(context, id);
  if (!current || current.key === appointment.acceptedConflictKey) return NO_CONFLICT;

  switch (input.operation) {
    case "reassign":
      return reassignAppointment(context, appointment, input);
    case "cancel": {
      // `cancelAppointment` rejects "arrived". Without `recordAbsence`, it is not a late cancellation.
      await db.appointment.update({ where: { id }, data: { status: "booked" } });
      const canceled = await cancelAppointment(context, input, input.staffMessage);
      return canceled.ok ? toSuccess("canceled") : canceled;
    }
    case "keep":
      await acceptCurrentConflict(context, id);
      await emitEvent(context, appointmentConflictAccepted, {
        subject: appointment.reference,
        payload: { conflict: current.conflict },
      });
      return toSuccess("kept");
  }
}

function toConflictOutcome(result: AppliedResult): ConflictOutcome {
  if (result.ok) return result.data;
  if (result.error.code === NO_CONFLICT.error.code) return "no_conflict";
  return result.error.code === SLOT_LOST.error.code ? "no_substitute" : "stale";
}

/**
 * Staff command. Each of `selections` has its own transaction and idempotency key, so a skipped
 * one does not block the rest, and a repeated request resumes without sending an email twice.
 */
export async function resolveConflicts(
  context: RootContext<UserActor>,
  resolution: ConflictResolution,
  selections: ConflictSelection[],
): Promise<Record<string, ConflictOutcome>> {
  const outcomes = new Map<string, ConflictOutcome>();
  for (const selection of selections) {
    const input = { ...resolution, ...selection };
    const result = await executeCommand(
      context,
      (transaction) => applyResolution(createFrontDeskContext(transaction), input),
      {
        idempotency: deduplicateRequest({
          name: "desk_resolve_conflict",
          input,
          data: AppliedOutcome,
        }),
        lock: ({ db }) => lockCalendar(db, "shared"),
      },
    );
    outcomes.set(selection.reference, toConflictOutcome(result));
  }
  return Object.fromEntries(outcomes);
}
