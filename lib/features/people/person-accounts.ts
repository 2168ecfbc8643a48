import type { AppContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import type { Account } from "@/lib/platform/db/generated/client";
import { PUBLISHED_FILTER } from "@/lib/platform/db/import-visibility";
import type { Person } from "./list-people";

export const ACCOUNT_NUMBER_NOT_FOUND_MESSAGE = "No account has that number. Enter it in full.";

export function findAccountByNumber(db: DbClient, number: string): Promise<Account | null> {
  return db.account.findUnique({ where: { number, ...PUBLISHED_FILTER } });
}

export interface PersonFamily {
  /** The guarantor account. */
  account: Account | null;
  /** The account that the person holds, if it is not `account`. */
  otherHeldAccount: Account | null;
  /** The other people on `account`. */
  members: Person[];
  /** Accounts with the person's `email` or `phone`, if `account` is null. Staff must confirm one. */
  suggestedAccounts: Account[];
}

/** Bounds the list for an account that many people share, such as an employer's. */
const MAX_ACCOUNT_PEOPLE = 100;

/** Staff query: the people whose guarantor account is `accountId`, and its holder. */
export async function listAccountPeople(
  { db }: AppContext,
  { id, holderId }: Pick<Account, "id" | "holderId">,
): Promise<Person[]> {
  const holder = holderId ? await db.person.findMany({ where: { id: holderId } }) : [];
  const members = await db.person.findMany({
    where: { accountId: id, id: { not: holderId ?? "" }, ...PUBLISHED_FILTER },
    orderBy: [{ staffAlert: { sort: "asc", nulls: "last" } }, { name: "asc" }],
    take: MAX_ACCOUNT_PEOPLE,
  });
  return [...holder, ...members];
}

/** Staff query. */
export async function loadPersonFamily(context: AppContext, person: Person): Promise<PersonFamily> {
  const { db } = context;
  const { id, accountId, email, phone } = person;
  const account = accountId ? await db.account.findUnique({ where: { id: accountId } }) : null;
  const heldAccount = await db.account.findUnique({ where: { holderId: id } });
  const contactFilters = [...(email ? [{ email }] : []), ...(phone ? [{ phone }] : [])];
  const people = account ? await listAccountPeople(context, account) : [];
  return {
    account,
    otherHeldAccount: heldAccount?.id === accountId ? null : heldAccount,
    members: people.filter((member) => member.id !== id),
    suggestedAccounts: account
      ? []
      : await db.account.findMany({
          where: { OR: contactFilters, ...PUBLISHED_FILTER },
          orderBy: { number: "asc" },
          take: 10,
        }),
  };
}
