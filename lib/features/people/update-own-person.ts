import type { UserActor } from "@/lib/platform/context/actor";
import type { AppContext, RootContext } from "@/lib/platform/context/app-context";
import type { Prisma } from "@/lib/platform/db/generated/client";
import { PUBLISHED_FILTER } from "@/lib/platform/db/import-visibility";
import { SUCCESS, toFailure, toFieldFailure, type Result } from "@/lib/shared/result";
import { isSameName } from "@/lib/shared/text/match-name";
import { applyPersonChanges } from "./apply-person-changes";
import { listActorPeople } from "./list-people";
import {
  executePersonCommand,
  PERSON_CHANGED,
  type PersonCommandInput,
  type PersonRef,
} from "./person-command";
import { buildPhoneFilter } from "./person-phones";

/**
 * Matches the login's own person and their dependents. A shared email address also links people
 * who hold an account, or whose guarantor is someone else; only staff edit those.
 */
function buildEditableFilter({ id, email }: UserActor): Prisma.PersonWhereInput {
  const ownAccount = { OR: [{ holder: { userId: id, isSelf: true } }, { holderId: null, email }] };
  const dependent = { heldAccount: null, OR: [{ accountId: null }, { account: ownAccount }] };
  return { userId: id, OR: [{ isSelf: true }, dependent], ...PUBLISHED_FILTER };
}

export async function listEditablePersonIds({
  db,
  actor,
}: AppContext<UserActor>): Promise<string[]> {
  const rows = await db.person.findMany({
    where: buildEditableFilter(actor),
    select: { id: true },
  });
  return rows.map(({ id }) => id);
}

/**
 * True if `phone` is on file only outside the login. Calls are attributed by number, and the user
 * has not verified this one.
 */
async function isPhoneOfOtherCustomer(
  { db, actor }: AppContext<UserActor>,
  phone: string,
): Promise<boolean> {
  const people = await db.person.findMany({
    where: await buildPhoneFilter(db, phone),
    select: { userId: true },
  });
  const accounts = await db.account.findMany({ where: { phone }, select: { email: true } });
  const isOwn =
    people.some(({ userId }) => userId === actor.id) ||
    accounts.some(({ email }) => email === actor.email);
  return !isOwn && people.length + accounts.length > 0;
}

/** Customer command. `phone` replaces the primary number, and may be null only for a dependent. */
export async function updateOwnPerson(
  root: RootContext<UserActor>,
  id: string,
  input: PersonCommandInput & { name: string; phone: string | null },
): Promise<Result<PersonRef>> {
  // Runs first, so that the failure does not reveal the existence or `version` of another's record.
  if (!(await listEditablePersonIds(root)).includes(id))
    return toFailure("NOT_FOUND", "We can't change that record online. Please call us.");
  const { name, phone } = input;
  return executePersonCommand(
    root,
    { name: "edit_own_person", id, input },
    async (context, before) => {
      const { db, actor } = context;
      if (!(await listEditablePersonIds(context)).includes(id)) return PERSON_CHANGED;
      if (name === before.name && phone === before.phone) return SUCCESS;
      if (before.isSelf && phone === null && before.phone !== null)
        return toFieldFailure("phone", "Enter a phone number.");
      const hasNamesake =
        !isSameName(name, before.name) &&
        (await listActorPeople(context)).some(
          (each) => each.id !== id && isSameName(each.name, name),
        );
      if (hasNamesake)
        return toFieldFailure(
          "name",
          "Someone on your list has that name. Add a middle name or Jr.",
        );
      if (phone !== null && (await isPhoneOfOtherCustomer(context, phone)))
        return toFieldFailure("phone", "We can't save that number online. Please call us.");
      if (before.isSelf) await db.user.update({ where: { id: actor.id }, data: { name } });
      return applyPersonChanges(context, before, { name, phone });
    },
  );
}
