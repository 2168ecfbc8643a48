import { findLiveCharge } from "@/lib/features/billing";
import { ACCOUNT_NUMBER_NOT_FOUND_MESSAGE, findAccountByNumber } from "@/lib/features/people";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { UserActor } from "@/lib/platform/context/actor";
import type { RootContext } from "@/lib/platform/context/app-context";
import type { DbTransaction } from "@/lib/platform/db/client";
import { toFailure, toFieldFailure, toSuccess } from "@/lib/shared/result";
import { findAppointment } from "../appointments/appointment-repository";
import {
  deduplicateAppointmentRequest,
  type AppointmentCommandResult,
} from "../appointments/appointment-request";
import { lockCalendar } from "../appointments/lock-calendar";
import { createFrontDeskContext, type FrontDeskContext } from "../booking-context";
import { APPOINTMENT_NOT_FOUND } from "../booking-errors";
import { applyCheckout, lockAppointment } from "./check-out-appointment";

/** For API clients: a checkout of a done appointment at its booked price, with no payment. */
export function chargeAppointment(
  context: RootContext<UserActor>,
  reference: string,
  input: { nonce: string; accountNumber: string },
): Promise<AppointmentCommandResult> {
  return executeCommand(
    context,
    (transaction) =>
      postBookedPrice(createFrontDeskContext(transaction), reference, input.accountNumber),
    {
      idempotency: deduplicateAppointmentRequest("desk_charge", reference, input),
      lock: ({ db }) => lockCalendar(db, "shared"),
    },
  );
}

async function postBookedPrice(
  context: FrontDeskContext<DbTransaction>,
  reference: string,
  accountNumber: string,
): Promise<AppointmentCommandResult> {
  const { db } = context;
  const match = await findAppointment(context, reference);
  if (!match) return APPOINTMENT_NOT_FOUND;
  const account = await findAccountByNumber(db, accountNumber);
  if (!account) return toFieldFailure("accountNumber", ACCOUNT_NUMBER_NOT_FOUND_MESSAGE);
  const { status, revision, checkoutCount, priceMinor } = await lockAppointment(db, match);
  if (status !== "done") return toFailure("CHANGED", "Only a visit that is done can be charged.");
  if (priceMinor === 0) return toFailure("UNCHANGED", "That visit is free of charge.");
  if (await findLiveCharge(db, match.id))
    return toFailure("UNCHANGED", "Its charge has already been posted.");
  const result = await applyCheckout(context, match, {
    ...{ revision, checkoutCount, accountId: account.id },
    ...{ amountMinor: priceMinor, insuranceMinor: 0, payments: [] },
    description: `${match.service.name}, ${match.reference}`,
  });
  return result.ok ? toSuccess({ reference: match.reference }) : result;
}
