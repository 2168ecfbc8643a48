import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { Id, IdempotencyKey, NonNegativeInteger } from "@/app/_server/field-schemas";
import { coerceFormValue } from "@/app/_server/parse-form";
import {
  approvalFields,
  DurationMinutes,
  Instant,
  NextPath,
  slotFields,
} from "@/app/api/staff/appointments/_appointment-form";
import { PersonInput } from "@/app/api/staff/people/_person-input";
import { CALENDAR_PATH } from "@/app/staff/_front-desk/paths";
import { bookAppointmentSeries, MAX_NOTES_CHARS, MAX_SERIES_LENGTH } from "@/lib/features/booking";
import { defineTextField } from "@/lib/runtime/tools/field-schemas";
import { toFieldFailure } from "@/lib/shared/result";

/** A form sends an object with the keys "0", "1" and so on. A skipped date has no `startsAt`. */
const Slots = z.preprocess(
  (rows) => (typeof rows === "object" && rows !== null ? Object.values(rows) : (rows ?? [])),
  z
    .array(coerceFormValue(z.object({ startsAt: Instant.optional(), ...approvalFields })))
    .max(MAX_SERIES_LENGTH),
);

const form = z.object({
  nonce: IdempotencyKey,
  personId: Id.optional(),
  ...PersonInput.pick({ name: true, phone: true, email: true }).partial().shape,
  serviceId: Id,
  providerId: slotFields.providerId,
  roomId: slotFields.roomId,
  durationMinutes: DurationMinutes,
  priceMinor: NonNegativeInteger,
  notes: defineTextField("A note", MAX_NOTES_CHARS).optional(),
  slots: Slots,
  next: NextPath,
});

export const POST = defineRoute({ access: "staff", form }, async ({ context, input }) => {
  const { personId, name, phone, email, slots, next = CALENDAR_PATH, ...fields } = input;
  const person = personId ? { id: personId } : name && { name, phone, email };
  if (!person) return toFieldFailure("name", "Enter a name.");
  const result = await bookAppointmentSeries(context, {
    ...fields,
    person,
    slots: slots.flatMap(({ startsAt, ...approval }) =>
      startsAt === undefined ? [] : { startsAt, ...approval },
    ),
  });
  return result.ok ? { json: result.data, page: next } : result;
});
