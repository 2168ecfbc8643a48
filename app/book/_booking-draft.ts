import { z } from "zod";
import { Id } from "@/app/_server/field-schemas";
import { withQuery } from "@/app/_server/local-path";
import {
  IntakeAnswersInput,
  listBookableServices,
  listIntakeQuestions,
  validateIntake,
} from "@/lib/features/booking";
import { findSignInPayload } from "@/lib/platform/auth/sign-in/sign-in-payload";
import type { UserActor } from "@/lib/platform/context/actor";
import type { AppContext } from "@/lib/platform/context/app-context";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { toFailure, type Failure } from "@/lib/shared/result";
import { getLocalDate } from "@/lib/shared/time/calendar-date";

/** The query of `/book`. It holds no personal data. */
export const SlotChoice = z.object({
  service: Id,
  start: z.iso.datetime({ offset: true, error: "Choose a time from the calendar." }),
  provider: Id.optional(),
  person: Id.optional(),
});
export type SlotChoice = z.infer<typeof SlotChoice>;

export const BookingForm = SlotChoice.extend({ answers: IntakeAnswersInput.optional() });

/** What a visitor entered on `/book`. It is the payload of the sign-in code. */
const BookingDraft = BookingForm.extend({
  name: z.string().optional(),
  phone: z.string().optional(),
});
export type BookingDraft = z.infer<typeof BookingDraft>;

export function getBookingPath({ service, start, provider, person }: SlotChoice): string {
  return withQuery("/book", {
    service,
    start,
    ...(provider && { provider }),
    ...(person && { person }),
  });
}

export async function findBookingDraft(
  context: AppContext<UserActor>,
): Promise<BookingDraft | undefined> {
  return BookingDraft.safeParse(await findSignInPayload(context)).data;
}

/**
 * Without `name` the visitor is a returning customer, whose record may hold an answer. A missing
 * answer is then valid, and `book` asks for it after sign-in if it is needed.
 */
export async function validateDraftAnswers(
  context: AppContext<unknown>,
  { service: serviceId, name, answers = {} }: BookingDraft,
): Promise<Failure | null> {
  const service = (await listBookableServices(context)).find(({ id }) => id === serviceId);
  if (!service) return toFailure("NOT_FOUND", "That service can't be booked online.");
  const questions = listIntakeQuestions(service).map((question) => ({
    ...question,
    isRequired: question.isRequired && name !== undefined,
  }));
  const today = getLocalDate(context.now, (await getSettings(context)).timeZone);
  const fields = validateIntake(questions, answers, today).errors.map(({ field, message }) => ({
    field: `answers.${field}`,
    message,
  }));
  const [firstError] = fields;
  if (!firstError) return null;
  return { ok: false, error: { code: "BAD_REQUEST", message: firstError.message, fields } };
}
