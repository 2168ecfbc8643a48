// Set-based counterparts of `changeGuarantor` and `copyHolderDetails`.
import { z } from "zod";
import { fillGuarantorAccounts, getRecipientEmail, lockPeople } from "@/lib/features/people";
import type { CommandContext } from "@/lib/platform/context/app-context";
import { generateAccountIdentifiers, generateUncheckedAccountNumber } from "./account-identifiers";

const Holder = z.object({ id: z.string(), firstName: z.string(), lastName: z.string() });
type Holder = z.infer<typeof Holder>;

/** A person and their guarantor: an account, or a person whose account is opened if absent. */
export const GuarantorLink = z.union([
  z.object({ personId: z.string(), accountId: z.string() }),
  z.object({ personId: z.string(), holder: Holder }),
]);
export type GuarantorLink = z.infer<typeof GuarantorLink>;

/** Copies the `email`, `phone` and `zip` of each holder to the null columns of their account. */
export async function fillHeldAccounts({ db }: CommandContext, holderIds: string[]): Promise<void> {
  if (holderIds.length === 0) return;
  await db.$executeRaw`
    UPDATE "Account" a SET email = coalesce(a.email, CASE WHEN NOT p."isUnlinked" THEN p.email END),
      phone = coalesce(a.phone, p.phone), zip = coalesce(a.zip, p.zip)
    FROM "Person" p WHERE p.id = a."holderId" AND p.id = ANY(${holderIds}::text[])`;
}

/** Returns the account id of each of `holders` that still exists, by person id. */
async function ensureHeldAccounts(
  context: CommandContext,
  holders: Map<string, Holder>,
): Promise<Map<string | null, string>> {
  const { db, now } = context;
  const ids = [...holders.keys()];
  const people = await lockPeople(context, ids);
  // Repeats, because a generated `number` can be taken.
  for (;;) {
    const accounts = await db.account.findMany({
      where: { holderId: { in: ids } },
      select: { id: true, holderId: true },
    });
    const accountIds = new Map(accounts.map(({ id, holderId }) => [holderId, id]));
    const data = people.flatMap((person) => {
      const holder = holders.get(person.id);
      if (!holder || accountIds.has(person.id)) return [];
      const number = generateUncheckedAccountNumber();
      return {
        number,
        ...generateAccountIdentifiers(number),
        firstName: holder.firstName,
        lastName: holder.lastName,
        email: getRecipientEmail(person),
        phone: person.phone,
        zip: person.zip,
        holderId: person.id,
        createdAt: new Date(now),
      };
    });
    if (data.length === 0) return accountIds;
    await db.account.createMany({ data, skipDuplicates: true });
  }
}

/** Sets the guarantor account of each person and holder who has none. No dependent's details reach an account. */
export async function linkGuarantors(
  context: CommandContext,
  links: GuarantorLink[],
): Promise<void> {
  if (links.length === 0) return;
  const holders = new Map(
    links.flatMap((link) => ("holder" in link ? [[link.holder.id, link.holder] as const] : [])),
  );
  const accountIds = await ensureHeldAccounts(context, holders);
  const resolvedLinks = links.flatMap((link) => {
    const accountId = "holder" in link ? accountIds.get(link.holder.id) : link.accountId;
    return accountId === undefined ? [] : { personId: link.personId, accountId };
  });
  await fillGuarantorAccounts(context, resolvedLinks);
  // Second, because a holder can be another holder's dependent.
  await fillGuarantorAccounts(
    context,
    [...accountIds].flatMap(([personId, accountId]) =>
      personId === null ? [] : { personId, accountId },
    ),
  );
}
