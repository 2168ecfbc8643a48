import {
  buildPendingLinkFilter,
  findPlaceholderPerson,
  hasPendingLink,
  listProfileMatches,
  setPrimaryPhone,
  type Person,
} from "@/lib/features/people";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { UserActor } from "@/lib/platform/context/actor";
import type { CommandContext, RootContext } from "@/lib/platform/context/app-context";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { SUCCESS, toFailure, toFieldFailure, toSuccess, type Result } from "@/lib/shared/result";
import { lockCalendar } from "../appointments/lock-calendar";
import { personLinked, personLinkFailed } from "../events";

const BIRTH_DATE_MISMATCH = toFieldFailure(
  "dateOfBirth",
  "That date of birth doesn't match our records.",
);

/** No person is pending, or no attempts are left. */
const LINK_UNAVAILABLE = toFailure(
  "LINK_UNAVAILABLE",
  "We can't confirm a date of birth online. Please call us.",
);

/**
 * Links the actor's login to the people with its email who were born on `dateOfBirth`. A mismatch
 * increments `failedLinkCount` of every pending person.
 */
export async function linkPeopleByBirthDate(
  context: RootContext<UserActor>,
  dateOfBirth: string,
): Promise<Result> {
  // The attempt's result is wrapped, because returning a failure would roll back `failedLinkCount`.
  const attempt = await executeCommand(context, async (transaction) =>
    toSuccess(await attemptLink(transaction, dateOfBirth)),
  );
  return attempt.ok ? attempt.data : attempt;
}

async function attemptLink(
  context: CommandContext<UserActor>,
  dateOfBirth: string,
): Promise<Result> {
  const { db, actor } = context;
  const where = buildPendingLinkFilter(actor.email);
  // The calendar lock keeps a booking from using the person that `replacePlaceholderPerson` deletes.
  if (await hasPendingLink(context)) await lockCalendar(db, "exclusive");
  await db.$executeRaw`SELECT FROM "Person" WHERE email = ${actor.email} ORDER BY id FOR NO KEY UPDATE`;

  const linkedPeople = await db.person.updateManyAndReturn({
    where: { ...where, dateOfBirth },
    data: { userId: actor.id, failedLinkCount: 0, version: { increment: 1 } },
  });
  for (const { id } of linkedPeople)
    await emitEvent(context, personLinked, { subject: id, payload: {} });
  await replacePlaceholderPerson(context, linkedPeople);
  // This also matches a repeated submission, which must not count against a sibling.
  if (await db.person.count({ where: { userId: actor.id, dateOfBirth } })) return SUCCESS;

  const pendingPeople = await db.person.updateManyAndReturn({
    where,
    data: { failedLinkCount: { increment: 1 } },
  });
  for (const { id } of pendingPeople)
    await emitEvent(context, personLinkFailed, { subject: id, payload: {} });
  return (await hasPendingLink(context)) ? BIRTH_DATE_MISMATCH : LINK_UNAVAILABLE;
}

/**
 * `completeProfile` creates a person for the login before it can see its record on file. If that
 * person is still empty, the linked record with a matching name replaces it.
 */
async function replacePlaceholderPerson(
  context: CommandContext<UserActor>,
  linkedPeople: Person[],
): Promise<void> {
  const { db } = context;
  const placeholder = await findPlaceholderPerson(context);
  if (!placeholder) return;
  const matchingPerson = (await listProfileMatches(context, placeholder)).find((match) =>
    linkedPeople.some(({ id }) => id === match.id),
  );
  if (!matchingPerson) return;
  await db.person.delete({ where: { id: placeholder.id } });
  await db.person.update({
    where: { id: matchingPerson.id },
    data: { isSelf: true },
  });
  // Whoever requested the sign-in code may have typed that number, so it only fills a gap.
  if (placeholder.phone && matchingPerson.phone === null)
    await setPrimaryPhone(context, matchingPerson.id, placeholder.phone);
}
