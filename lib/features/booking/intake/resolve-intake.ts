import type { Attendee } from "@/lib/features/people";
import type { Actor } from "@/lib/platform/context/actor";
import type { AppContext, CommandContext } from "@/lib/platform/context/app-context";
import type { Service } from "@/lib/platform/db/generated/client";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import {
  listIntakeQuestions,
  type IntakeAnswer,
  type IntakeInput,
  type IntakeQuestion,
} from "./intake-questions";
import { validateIntake, type IntakeValidation } from "./validate-intake";

/** With a null `attendeeId` no record is read, so an unverified caller is asked every question. */
export async function loadIntakeQuestions(
  { db }: AppContext,
  service: Service,
  attendeeId: string | null,
): Promise<IntakeQuestion[]> {
  const questions = listIntakeQuestions(service);
  if (attendeeId === null || !questions.some(({ key }) => key === "date_of_birth"))
    return questions;
  return listIntakeQuestions(service, await db.person.findUnique({ where: { id: attendeeId } }));
}

export async function resolveIntake(
  context: AppContext,
  service: Service,
  attendeeId: string | null,
  input: IntakeInput,
): Promise<IntakeValidation & { questions: IntakeQuestion[] }> {
  const questions = await loadIntakeQuestions(context, service, attendeeId);
  const today = getLocalDate(context.now, (await getSettings(context)).timeZone);
  return { questions, ...validateIntake(questions, input, today) };
}

/** False if a question was added, reworded or made required after `answers` were previewed. */
export async function hasRequiredAnswers(
  context: AppContext,
  service: Service,
  attendeeId: string | null,
  answers: IntakeAnswer[],
): Promise<boolean> {
  return (await loadIntakeQuestions(context, service, attendeeId)).every(
    ({ key, text, isRequired }) =>
      !isRequired || answers.some((answer) => answer.key === key && answer.text === text),
  );
}

/**
 * Copies a `date_of_birth` answer to a person who has none. Call it before inserting the
 * appointment. A date of birth verifies callers and accounts, so it is not copied to a person with
 * an account, or to an existing person whom a caller only named.
 */
export async function saveDateOfBirth(
  { db, actor }: CommandContext<Actor>,
  personId: string,
  attendee: Attendee,
  answers: IntakeAnswer[],
): Promise<void> {
  const dateOfBirth = answers.find(({ key }) => key === "date_of_birth")?.answer;
  if (dateOfBirth === undefined) return;
  const isUnverified = actor.kind === "call" && attendee.id === null;
  await db.person.updateMany({
    where: {
      id: personId,
      dateOfBirth: null,
      accountId: null,
      heldAccount: null,
      ...(isUnverified && { isSelfRegistered: true, userId: null, appointments: { none: {} } }),
    },
    data: { dateOfBirth, version: { increment: 1 } },
  });
}
