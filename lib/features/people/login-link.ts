import { linkPeopleByEmail } from "@/lib/platform/auth/link-people";
import type { UserActor } from "@/lib/platform/context/actor";
import type { AppContext, RootContext } from "@/lib/platform/context/app-context";
import type { Prisma } from "@/lib/platform/db/generated/client";
import { PUBLISHED_FILTER } from "@/lib/platform/db/import-visibility";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { SUCCESS, type Result } from "@/lib/shared/result";
import { setGuarantorAccount } from "./apply-person-changes";
import { personLinkAllowedEvent, personUnlinkedEvent } from "./events";
import type { Person } from "./list-people";
import { executePersonCommand, type PersonCommandInput, type PersonRef } from "./person-command";

/** Per person. `failedLinkCount` never expires, because a date of birth has few possible values. */
export const MAX_FAILED_LINK_ATTEMPTS = 5;

/** Matches the people whom the login with `email` can link by giving their date of birth. */
export function buildPendingLinkFilter(email: string): Prisma.PersonWhereInput {
  return {
    email,
    userId: null,
    dateOfBirth: { not: null },
    isUnlinked: false,
    failedLinkCount: { lt: MAX_FAILED_LINK_ATTEMPTS },
    ...PUBLISHED_FILTER,
  };
}

export async function hasPendingLink({ db, actor }: AppContext<UserActor>): Promise<boolean> {
  return (await db.person.count({ where: buildPendingLinkFilter(actor.email) })) > 0;
}

/** The recipient of appointment notifications. Null if there is no `email`, or it is unlinked. */
export function getRecipientEmail(person: Pick<Person, "email" | "isUnlinked">): string | null {
  return person.isUnlinked ? null : person.email;
}

/**
 * Staff command. Detaches the person from the login with their `email`, until `allowLoginLink` or
 * a change of `email`. The column keeps its value, so that an import still matches the person.
 */
export function unlinkPerson(
  root: RootContext<UserActor>,
  id: string,
  input: PersonCommandInput,
): Promise<Result<PersonRef>> {
  const command = { name: "desk_unlink_person", id, input };
  return executePersonCommand(root, command, async (context, person) => {
    const { db } = context;
    const { userId, email, isSelf, accountId } = person;
    // Future charges must not appear on a bill that another holder receives at `email`.
    const account = accountId ? await db.account.findUnique({ where: { id: accountId } }) : null;
    if (email && account?.email === email && account.holderId !== null && account.holderId !== id)
      await setGuarantorAccount(context, person, null);
    await db.person.update({
      where: { id },
      data: { userId: null, isSelf: false, isUnlinked: true, version: { increment: 1 } },
    });
    // A null `name` makes the login complete its profile again, which creates its own person.
    if (isSelf && userId) await db.user.update({ where: { id: userId }, data: { name: null } });
    await emitEvent(context, personUnlinkedEvent, { subject: id, payload: { email } });
    return SUCCESS;
  });
}

/** Staff command. Reverses `unlinkPerson` and resets `failedLinkCount`. */
export function allowLoginLink(
  root: RootContext<UserActor>,
  id: string,
  input: PersonCommandInput,
): Promise<Result<PersonRef>> {
  const command = { name: "desk_allow_link", id, input };
  return executePersonCommand(root, command, async (context, { email }) => {
    await context.db.person.update({
      where: { id },
      data: { isUnlinked: false, failedLinkCount: 0, version: { increment: 1 } },
    });
    if (email) await linkPeopleByEmail(context.db, email);
    await emitEvent(context, personLinkAllowedEvent, { subject: id, payload: { email } });
    return SUCCESS;
  });
}
