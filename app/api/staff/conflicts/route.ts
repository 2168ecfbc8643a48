import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import {
  createTextSchema,
  Id,
  IdempotencyKey,
  NonNegativeInteger,
} from "@/app/_server/field-schemas";
import { LocalPath, withQuery } from "@/app/_server/local-path";
import { coerceFormValue } from "@/app/_server/parse-form";
import { CONFLICT_RESULT_PATH, CONFLICTS_PATH } from "@/app/staff/conflicts/_paths";
import { ConflictOperation, MAX_CONFLICT_ROWS, resolveConflicts } from "@/lib/features/booking";

const COUNT_MESSAGE = `Select from 1 to ${MAX_CONFLICT_ROWS} appointments.`;

const Selection = z.object({
  revision: NonNegativeInteger,
  status: z.enum(["booked", "arrived"]),
  providerId: Id.optional(),
  roomId: Id.optional(),
});

const form = z.object({
  nonce: IdempotencyKey,
  operation: ConflictOperation,
  message: createTextSchema("Write a message, or leave it out.").optional(),
  next: LocalPath.optional(),
  /** Keyed by reference. */
  appointments: z
    .record(Id, coerceFormValue(Selection), COUNT_MESSAGE)
    .transform((selections) =>
      Object.entries(selections).map(([reference, selection]) => ({ reference, ...selection })),
    )
    .refine(({ length }) => length > 0 && length <= MAX_CONFLICT_ROWS, COUNT_MESSAGE),
});

export const POST = defineRoute({ access: "staff", form }, async ({ context, input }) => {
  const { nonce, operation, message: staffMessage, next = CONFLICTS_PATH, appointments } = input;
  const outcomes = await resolveConflicts(
    context,
    { nonce, operation, staffMessage },
    appointments,
  );
  return { json: { outcomes }, page: withQuery(CONFLICT_RESULT_PATH, { ...outcomes, next }) };
});
