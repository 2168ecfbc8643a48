import {
  buildPhoneFilter,
  lockPeople,
  personAddedEvent,
  setGuarantorAccount,
} from "@/lib/features/people";
import { linkPeopleByEmail } from "@/lib/platform/auth/link-people";
import type { CommandContext } from "@/lib/platform/context/app-context";
import type { Account } from "@/lib/platform/db/generated/client";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { SUCCESS, type Result } from "@/lib/shared/result";
import { isSameName } from "@/lib/shared/text/match-name";
import { formatHolderName } from "./account-snapshot";
import { setAccountHolder } from "./change-guarantor";

/**
 * Creates the holder of a new `account`, unless a person has its name and its `email` or `phone`.
 * That person becomes the holder only if they are the sole match, have the same `email`, no
 * conflicting `phone` or `zip`, and no account. Otherwise `holderId` stays null for staff to set.
 */
export async function assignAccountHolder(
  context: CommandContext,
  account: Account,
): Promise<Result> {
  const { db } = context;
  const { email, phone, zip } = account;
  const contacts = await db.person.findMany({
    where: {
      OR: [...(email ? [{ email }] : []), ...(phone ? [await buildPhoneFilter(db, phone)] : [])],
    },
  });
  const matchingIds = contacts
    .filter(({ name }) => isSameName(name, formatHolderName(account)))
    .map(({ id }) => id);
  const [person, ...others] = await lockPeople(context, matchingIds);
  if (!person) return createAccountHolder(context, account);
  const isHolder =
    others.length === 0 &&
    email !== null &&
    person.email === email &&
    !person.isUnlinked &&
    (phone === null || (person.phone ?? phone) === phone) &&
    (zip === null || (person.zip ?? zip) === zip) &&
    person.accountId === null &&
    (await db.account.count({ where: { holderId: person.id } })) === 0;
  if (!isHolder) return SUCCESS;
  await setGuarantorAccount(context, person, account.id);
  return setAccountHolder(context, { ...person, accountId: account.id }, account.id);
}

async function createAccountHolder(context: CommandContext, account: Account): Promise<Result> {
  const { db, now } = context;
  const { id: accountId, email, phone, zip } = account;
  const name = formatHolderName(account);
  const { id } = await db.person.create({
    data: { name, email, phone, zip, accountId, createdAt: new Date(now) },
  });
  await db.account.update({ where: { id: accountId }, data: { holderId: id } });
  if (email) await linkPeopleByEmail(db, email);
  await emitEvent(context, personAddedEvent, { subject: id, payload: { name } });
  return SUCCESS;
}
