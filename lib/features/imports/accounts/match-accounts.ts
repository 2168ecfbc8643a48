// Finds the stored account that each `FileAccount` describes.
import type { DbClient } from "@/lib/platform/db/client";
import type { Account } from "@/lib/platform/db/generated/client";
import { isSameName, tokenizeName } from "@/lib/shared/text/match-name";
import { toSuccess } from "@/lib/shared/result";
import { toRowFailure, type RowError, type RowResult } from "../import-report";
import type { FileAccount } from "./file-account";

/** `accountId` is null for a new account. */
export interface MatchedAccount extends FileAccount {
  accountId: string | null;
}

type Name = Pick<Account, "firstName" | "lastName">;
type Candidate = Name & Pick<Account, "id" | "number" | "zip">;

/** A number with fewer significant characters can belong to different people in two systems. */
const MIN_DISTINCTIVE_LENGTH = 4;

const NAME_PAGE_SIZE = 5_000;

export function formatAccountName({ firstName, lastName }: Name): string {
  return `${firstName} ${lastName}`.trim();
}

export function toNameKey(name: string): string {
  return tokenizeName(name).join("") || name;
}

export function stripLeadingZeros(number: string): string {
  return number.replace(/^0+/, "");
}

/** Lists the accounts whose number equals one of `numbers`, apart from leading zeros. */
export async function findAccountsByNumber(db: DbClient, numbers: string[]): Promise<Candidate[]> {
  if (numbers.length === 0) return [];
  return db.$queryRaw<Candidate[]>`
    SELECT a.* FROM unnest(${[...new Set(numbers.map(stripLeadingZeros))]}::text[]) digits, LATERAL (
      SELECT id, number, "firstName", "lastName", zip FROM "Account"
      WHERE ltrim(number, '0') = digits ORDER BY id OFFSET 0) a`;
}

async function loadAccountsByName(db: DbClient): Promise<Map<string, Candidate[]>> {
  const accounts: Candidate[] = [];
  for (let rowCount = NAME_PAGE_SIZE; rowCount === NAME_PAGE_SIZE;) {
    const page = await db.$queryRaw<Candidate[]>`
      SELECT id, number, "firstName", "lastName", zip FROM "Account"
      WHERE id > ${accounts.at(-1)?.id ?? ""} ORDER BY id LIMIT ${NAME_PAGE_SIZE}`;
    accounts.push(...page);
    rowCount = page.length;
  }
  return Map.groupBy(accounts, (account) => toNameKey(formatAccountName(account)));
}

/** Spreadsheets drop leading zeros, so a number matches without them if the holder also agrees. */
function matchByNumber(
  file: FileAccount,
  number: string,
  candidates: Candidate[],
): RowResult<Candidate | undefined> {
  const isShort = stripLeadingZeros(number).length < MIN_DISTINCTIVE_LENGTH;
  const isSameHolder = (account: Candidate): boolean => {
    const hasSameZip = file.zip !== null && file.zip === account.zip;
    const hasSameLastName = isSameName(file.lastName, account.lastName);
    if (!isShort) return hasSameZip || hasSameLastName;
    const hasSameFirstName = isSameName(file.firstName, account.firstName);
    return [hasSameZip, hasSameLastName, hasSameFirstName].filter(Boolean).length >= 2;
  };
  const exact = candidates.find((account) => account.number === number);
  if (!exact) return toSuccess(candidates.find(isSameHolder));
  if (!isShort || isSameHolder(exact)) return toSuccess(exact);
  return toRowFailure(
    `Account ${number} is ${formatAccountName(exact)}'s in Duebook, and ${formatAccountName(file)}'s in this file. Correct the name or the number.`,
  );
}

function matchByName(file: FileAccount, namesakes: Candidate[]): RowResult<Candidate | undefined> {
  if (namesakes.length <= 1) return toSuccess(namesakes[0]);
  const numbers = namesakes.slice(0, 10).map(({ number }) => number);
  return toRowFailure(
    `${namesakes.length} accounts are named ${formatAccountName(file)}: ${numbers.join(", ")}. Add a column with the account number.`,
  );
}

export interface AccountMatcher {
  match(accounts: FileAccount[]): Promise<{ staged: MatchedAccount[]; errors: RowError[] }>;
  isMatched(accountId: string): boolean;
}

/** Matches by number or, without one, by a name that only one account has. Each account matches once. */
export function createAccountMatcher(db: DbClient): AccountMatcher {
  const lineByAccountId = new Map<string, number>();
  let accountsByName: Map<string, Candidate[]> | undefined;
  return {
    isMatched: (accountId) => lineByAccountId.has(accountId),

    async match(accounts) {
      const numbers = accounts.flatMap(({ number }) => number ?? []);
      if (numbers.length < accounts.length) accountsByName ??= await loadAccountsByName(db);
      const candidates = await findAccountsByNumber(db, numbers);
      const accountsByDigits = Map.groupBy(candidates, ({ number }) => stripLeadingZeros(number));
      const staged: MatchedAccount[] = [];
      const errors: RowError[] = [];
      for (const file of accounts) {
        const { number, line: row } = file;
        const result =
          number === null
            ? matchByName(file, accountsByName?.get(toNameKey(formatAccountName(file))) ?? [])
            : matchByNumber(file, number, accountsByDigits.get(stripLeadingZeros(number)) ?? []);
        if (!result.ok) {
          errors.push({ row, message: result.error.message });
          continue;
        }
        const account = result.data;
        const firstLine = account ? lineByAccountId.getOrInsert(account.id, row) : row;
        if (account && firstLine !== row)
          errors.push({ row, message: `Account ${account.number} is also on line ${firstLine}.` });
        else staged.push({ ...file, accountId: account?.id ?? null });
      }
      return { staged, errors };
    },
  };
}
