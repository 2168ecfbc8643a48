import {
  findLiveCharge,
  listCheckoutPayments,
  voidLedgerEntries,
  type CounterEntry,
} from "@/lib/features/billing";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { UserActor } from "@/lib/platform/context/actor";
import type { CommandContext, RootContext } from "@/lib/platform/context/app-context";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { toFailure, toSuccess, type Result } from "@/lib/shared/result";
import { findAppointment } from "../appointments/appointment-repository";
import {
  deduplicateAppointmentRequest,
  type AppointmentCommandResult,
} from "../appointments/appointment-request";
import { createFrontDeskContext } from "../booking-context";
import { APPOINTMENT_NOT_FOUND } from "../booking-errors";
import { appointmentChargeVoided } from "../events";

interface VoidChargeInput {
  nonce: string;
  chargeId: string;
  note: string;
  /** Also voids the payments of `listVoidablePayments`. Otherwise they stay on the account. */
  voidsPayments: boolean;
}

/** The unvoided checkout `payments` that are on the account of `charge`. */
export function listVoidablePayments(
  charge: CounterEntry,
  payments: CounterEntry[],
): CounterEntry[] {
  return payments.filter(
    ({ accountId, correction }) => accountId === charge.accountId && !correction,
  );
}

/** Voids `payments` before `charge`, or they would briefly pay other charges and could complete a plan. */
export async function voidCharge(
  context: CommandContext<UserActor>,
  reference: string,
  charge: CounterEntry,
  note: string,
  payments: CounterEntry[] = [],
): Promise<Result> {
  const { accountId, amountMinor } = charge;
  const entryIds = [...payments, charge].map(({ id }) => id);
  const result = await voidLedgerEntries(context, accountId, entryIds, note);
  if (!result.ok) return result;
  const payload = { accountId, amountMinor, reason: note };
  await emitEvent(context, appointmentChargeVoided, { subject: reference, payload });
  return result;
}

/** Voids the appointment's charge or fee. Its status does not change. */
export function voidAppointmentCharge(
  root: RootContext<UserActor>,
  reference: string,
  input: VoidChargeInput,
): Promise<AppointmentCommandResult> {
  return executeCommand<UserActor, AppointmentCommandResult>(
    root,
    async (context) => {
      const appointment = await findAppointment(createFrontDeskContext(context), reference);
      if (!appointment) return APPOINTMENT_NOT_FOUND;
      const charge = await findLiveCharge(context.db, appointment.id);
      if (charge?.id !== input.chargeId)
        return toFailure("CHANGED", "That charge was already voided, so nothing was changed.");
      const payments = input.voidsPayments
        ? listVoidablePayments(charge, await listCheckoutPayments(context.db, appointment))
        : [];
      const result = await voidCharge(context, appointment.reference, charge, input.note, payments);
      return result.ok ? toSuccess({ reference: appointment.reference }) : result;
    },
    { idempotency: deduplicateAppointmentRequest("desk_void_charge", reference, input) },
  );
}
