import { formatHolderName, type GuarantorLink } from "@/lib/features/billing";
import type { DbClient } from "@/lib/platform/db/client";
import type { Account } from "@/lib/platform/db/generated/client";
import { parseName } from "../cells/parse-name";
import { isNameCompatible } from "./find-person";
import { toNameIdentity, toNumberKey, type IndexedPerson, type PersonIndex } from "./person-index";

const PAGE_SIZE = 2_000;

/** A row's guarantor columns. At least one is not null. */
export interface GuarantorReference {
  line: number;
  person: IndexedPerson;
  name: string | null;
  chartNumber: string | null;
  accountNumber: string | null;
}

type IndexedAccount = Pick<
  Account,
  "id" | "number" | "firstName" | "lastName" | "email" | "phone" | "zip" | "holderId"
>;

interface AccountIndex {
  byNumber: Map<string, IndexedAccount[]>;
  /** The accounts with a null `holderId`, by `NameIdentity.key`. */
  byName: Map<string, IndexedAccount[]>;
}

type GuarantorError = "guarantor_not_found" | "guarantor_ambiguous" | "guarantor_differs";

/** An account, or a person whose account must be opened. */
type Guarantor = { accountId: string } | { holder: IndexedPerson };

export async function loadAccountIndex(db: DbClient): Promise<AccountIndex> {
  const index: AccountIndex = { byNumber: new Map(), byName: new Map() };
  for (let afterId: string | undefined = ""; afterId !== undefined;) {
    const page: IndexedAccount[] = await db.$queryRaw<IndexedAccount[]>`
      SELECT id, number, "firstName", "lastName", email, phone, zip, "holderId"
      FROM "Account" WHERE id > ${afterId} ORDER BY id LIMIT ${PAGE_SIZE}`;
    for (const account of page) {
      index.byNumber.getOrInsert(toNumberKey(account.number), []).push(account);
      if (account.holderId === null)
        index.byName.getOrInsert(toNameIdentity(formatHolderName(account)).key, []).push(account);
    }
    afterId = page[PAGE_SIZE - 1]?.id;
  }
  return index;
}

function selectOnlyMatch<Match>(matches: Match[]): Match | GuarantorError {
  return matches.length > 1 ? "guarantor_ambiguous" : (matches[0] ?? "guarantor_not_found");
}

/** An account with no holder is that of `holder` only if it has their name and one of their details. */
function findHolderAccount(
  accounts: AccountIndex,
  holder: IndexedPerson,
): Guarantor | GuarantorError {
  if (holder.heldAccountId !== null) return { accountId: holder.heldAccountId };
  const namesakes = accounts.byName.get(holder.identity.key) ?? [];
  if (namesakes.length === 0) return { holder };
  const { email, phones, zip } = holder.details;
  const account =
    namesakes.find(({ id }) => id === holder.accountId) ??
    selectOnlyMatch(
      namesakes.filter((each) =>
        email !== null && each.email !== null
          ? each.email === email
          : phones.some(({ phone }) => phone === each.phone) || (zip !== null && each.zip === zip),
      ),
    );
  return typeof account === "string" ? "guarantor_ambiguous" : { accountId: account.id };
}

/** Uses the account number, or else the chart number, or else the name. A name must agree with either number. */
function findGuarantor(
  people: PersonIndex,
  accounts: AccountIndex,
  { person, name, chartNumber, accountNumber }: GuarantorReference,
): Guarantor | GuarantorError {
  const isSelf = /^(?:self|same|patient)$/i.test(name ?? "");
  const identity = isSelf ? person.identity : name === null ? null : toNameIdentity(name);
  if (accountNumber !== null) {
    const matches = accounts.byNumber.get(toNumberKey(accountNumber)) ?? [];
    const account =
      matches.find(({ number }) => number === accountNumber) ?? selectOnlyMatch(matches);
    if (typeof account === "string") return account;
    const isNamed =
      identity === null || identity.key === toNameIdentity(formatHolderName(account)).key;
    return isNamed ? { accountId: account.id } : "guarantor_ambiguous";
  }
  if (chartNumber !== null) {
    const holder = selectOnlyMatch(people.listByChartNumber(chartNumber));
    if (typeof holder === "string") return holder;
    if (identity !== null && identity.key !== holder.identity.key) return "guarantor_ambiguous";
    return findHolderAccount(accounts, holder);
  }
  if (isSelf || identity === null) return findHolderAccount(accounts, person);
  const holders = people
    .listByName(identity)
    .filter((each) => isNameCompatible(each.identity, identity));
  if (holders.length === 0) {
    const account = selectOnlyMatch(accounts.byName.get(identity.key) ?? []);
    return typeof account === "string" ? account : { accountId: account.id };
  }
  const holder = selectOnlyMatch(holders);
  return typeof holder === "string" ? holder : findHolderAccount(accounts, holder);
}

/**
 * Returns the link to write for `reference`, or null if there is nothing to write. A stored `accountId`
 * is never replaced, and a person who is their own guarantor needs no account before their first charge.
 */
export function resolveGuarantor(
  people: PersonIndex,
  accounts: AccountIndex,
  reference: GuarantorReference,
): GuarantorLink | GuarantorError | null {
  const { person } = reference;
  const guarantor = findGuarantor(people, accounts, reference);
  if (typeof guarantor === "string") return guarantor;
  if ("accountId" in guarantor) {
    if (person.accountId === null) return { personId: person.id, ...guarantor };
    return person.accountId === guarantor.accountId ? null : "guarantor_differs";
  }
  if (person.accountId !== null) return "guarantor_differs";
  if (guarantor.holder === person) return null;
  const { firstName, lastName } = parseName(guarantor.holder.name);
  return { personId: person.id, holder: { id: guarantor.holder.id, firstName, lastName } };
}
