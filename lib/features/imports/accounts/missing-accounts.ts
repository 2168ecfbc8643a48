// Accounts that still owe and that a file omits.
import type { CommandContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import { addReportedAccount, createEmptyOutcome, type ImportOutcome } from "../import-report";
import type { PublishParams } from "../importer";
import { openReviews } from "./review-repository";

const PREVIEW_PAGE_SIZE = 2_000;

interface ExpectedAccount {
  id: string;
  number: string;
  name: string;
  balanceMinor: number;
}

interface PageRange {
  cursor: string;
  limit: number;
}

/** Lists the accounts with a positive balance that were in the last file or are already missing, apart from those that `importId` wrote. */
function listExpectedAccounts(
  db: DbClient,
  importId: string,
  { cursor, limit }: PageRange,
): Promise<ExpectedAccount[]> {
  return db.$queryRaw<ExpectedAccount[]>`
    SELECT a.id, a.number, trim(a."firstName" || ' ' || a."lastName") AS name, a."balanceMinor"
    FROM "ImportedAccount" history, LATERAL (
      SELECT * FROM "Account" WHERE id = history."accountId" AND "balanceMinor" > 0 OFFSET 0) a
    WHERE history."accountId" > ${cursor} AND history."importId" <> ${importId} AND (
      history."importId" = (
        SELECT id FROM "Import" WHERE kind = 'accounts' AND state = 'done' ORDER BY sequence DESC LIMIT 1)
      OR history."accountId" IN (
        SELECT "accountId" FROM "ImportReview" WHERE "fileMinor" IS NULL AND "decidedBy" IS NULL))
    ORDER BY history."accountId" LIMIT ${limit}`;
}

function addMissingAccounts(outcome: ImportOutcome, accounts: ExpectedAccount[]): void {
  for (const { number, name, balanceMinor } of accounts) {
    const amounts = { balanceMinor, fileMinor: null, withheldMinor: -balanceMinor };
    addReportedAccount(outcome, "missing", { number, name, ...amounts });
  }
}

/** The outcome that `publishMissingAccounts` would have. */
export async function previewMissingAccounts(
  db: DbClient,
  importId: string,
  isMatched: (accountId: string) => boolean,
): Promise<ImportOutcome> {
  const outcome = createEmptyOutcome();
  for (let cursor: string | undefined = ""; cursor !== undefined;) {
    const page = await listExpectedAccounts(db, importId, { cursor, limit: PREVIEW_PAGE_SIZE });
    addMissingAccounts(
      outcome,
      page.filter(({ id }) => !isMatched(id)),
    );
    cursor = page[PREVIEW_PAGE_SIZE - 1]?.id;
  }
  return outcome;
}

/** Opens a review for each expected account that no batch of this import has matched. */
export async function publishMissingAccounts(
  context: CommandContext,
  { importId }: PublishParams,
  range: PageRange,
): Promise<{ outcome: ImportOutcome; cursor: string | null }> {
  const accounts = await listExpectedAccounts(context.db, importId, range);
  await openReviews(
    context,
    accounts.map(({ id, balanceMinor }) => ({
      ...{ accountId: id, importId, fileMinor: null, withheldMinor: -balanceMinor },
      reasons: ["missing"],
    })),
  );
  const outcome = createEmptyOutcome();
  addMissingAccounts(outcome, accounts);
  return { outcome, cursor: accounts[range.limit - 1]?.id ?? null };
}
