import { getRecipientEmail, setGuarantorAccount, type Person } from "@/lib/features/people";
import type { CommandContext } from "@/lib/platform/context/app-context";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { GENERATION_PATTERN } from "@/lib/shared/text/match-name";
import { accountOpenedEvent } from "../events";
import { generateAccountIdentifiers, generateAccountNumber } from "./account-identifiers";

/** The last word of `name` is `lastName`, unless `name` still ends with `previousLastName`. A suffix such as "Jr." is dropped, because `lastName` verifies the holder. */
export function splitHolderName(
  name: string,
  previousLastName = "",
): { firstName: string; lastName: string } {
  const words = name.split(" ");
  const lastWord = words.pop() ?? "";
  if (words.length > 1 && GENERATION_PATTERN.test(lastWord) && !previousLastName.endsWith(lastWord))
    return splitHolderName(words.join(" ").replace(/,$/, ""), previousLastName);
  const lastName =
    previousLastName !== "" && name.endsWith(` ${previousLastName}`) ? previousLastName : lastWord;
  return { firstName: name.slice(0, name.length - lastName.length).trim(), lastName };
}

/** The id of the account that `holder` holds, which is opened if absent. The caller holds the row lock of `holder`. */
export async function ensureHeldAccount(context: CommandContext, holder: Person): Promise<string> {
  const { db, now } = context;
  const heldAccount = await db.account.findUnique({ where: { holderId: holder.id } });
  if (heldAccount) return heldAccount.id;
  const number = await generateAccountNumber(db);
  const [account] = await db.account.createManyAndReturn({
    data: {
      number,
      ...generateAccountIdentifiers(number),
      ...splitHolderName(holder.name),
      email: getRecipientEmail(holder),
      phone: holder.phone,
      zip: holder.zip,
      holderId: holder.id,
      createdAt: new Date(now),
    },
    skipDuplicates: true,
  });
  // Retry, because a concurrent transaction took `number`.
  if (!account) return ensureHeldAccount(context, holder);
  await emitEvent(context, accountOpenedEvent, { subject: account.id, payload: { number } });
  return account.id;
}

/**
 * Returns the id of the guarantor account of `personId`. A person without one joins the account of
 * their login's own person, or else gets their own. Either is opened if absent. It locks both
 * people, so call it before locking an appointment or an account. Throws if `personId` is unknown.
 */
export async function ensurePersonAccount(
  context: CommandContext,
  personId: string,
): Promise<string> {
  const people = await context.db.$queryRaw<Person[]>`
    SELECT * FROM "Person" WHERE id IN (${personId}, (
      SELECT self.id FROM "Person" p JOIN "Person" self ON self."userId" = p."userId" AND self."isSelf"
      WHERE p.id = ${personId}))
    ORDER BY id FOR NO KEY UPDATE`;
  const person = people.find(({ id }) => id === personId);
  if (!person) throw new Error(`No person has personId ${personId}.`);
  if (person.accountId) return person.accountId;
  const guarantor = people.find(({ id }) => id !== personId) ?? person;
  const accountId = guarantor.accountId ?? (await ensureHeldAccount(context, guarantor));
  for (const member of people) await setGuarantorAccount(context, member, accountId);
  return accountId;
}
