import { liftHold, liftHolds, lockAccounts } from "@/lib/features/billing";
import { getStaffDisplayName } from "@/lib/platform/auth/list-staff";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { UserActor } from "@/lib/platform/context/actor";
import type { AppContext, CommandContext, RootContext } from "@/lib/platform/context/app-context";
import { Prisma } from "@/lib/platform/db/generated/client";
import { getPageWindow, toPage, type Page } from "@/lib/platform/db/pagination";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { SUCCESS, toFailure, toSuccess, type Result } from "@/lib/shared/result";
import { importReviewResolvedEvent, matchingReviewsResolvedEvent } from "../events";
import { lockImports } from "../lock-imports";
import { StepPacer } from "../step-pacer";
import { ImportReviewView, planDecisions, type ReviewChoice } from "./plan-decisions";
import { writeAccountChanges } from "./write-changes";

/**
 * Recalculates `withheldMinor` from the current ledger: `fileMinor` minus the entries up to `asOf`
 * and their later corrections. For a missing account it is the negated balance.
 */
const REVIEWS_QUERY = Prisma.sql`(
  SELECT r."accountId", r."importId", r.reasons, r."fileMinor", r.charges, r."decidedBy", i."asOf", a.number,
    trim(a."firstName" || ' ' || a."lastName") AS name, a."balanceMinor",
    nullif(nullif(r."changeMinor", 0), difference."withheldMinor") AS "changeMinor", difference."withheldMinor"
  FROM "ImportReview" r JOIN "Account" a ON a.id = r."accountId" JOIN "Import" i ON i.id = r."importId",
  LATERAL (SELECT
    CASE WHEN r."fileMinor" IS NULL THEN -greatest(a."balanceMinor", 0)
      WHEN r.charges IS NULL THEN 0
      ELSE r."fileMinor" - (
        SELECT coalesce(sum(e."amountMinor"), 0)::int
        FROM "LedgerEntry" e LEFT JOIN "LedgerEntry" corrected ON corrected.id = e."correctsId"
        WHERE e."accountId" = a.id AND (e."effectiveDate" <= i."asOf"
          OR (corrected."effectiveDate" <= i."asOf" AND e."recordedAt" > i."finishedAt")))
    END AS "withheldMinor" OFFSET 0) difference
) reviews`;

const MATCHING_BALANCES_QUERY = Prisma.sql`
  SELECT * FROM ${REVIEWS_QUERY} WHERE "decidedBy" IS NULL AND "withheldMinor" = 0`;

/** Lists open reviews, those with a non-zero `withheldMinor` first. */
export async function listImportReviews(
  { db }: AppContext,
  page: number,
): Promise<Page<ImportReviewView>> {
  const { skip, take } = getPageWindow(page);
  const rows = await db.$queryRaw`
    SELECT * FROM ${REVIEWS_QUERY} WHERE "decidedBy" IS NULL
    ORDER BY "withheldMinor" = 0, number OFFSET ${skip} LIMIT ${take}`;
  return toPage(ImportReviewView.array().parse(rows), page);
}

export function countOpenReviews({ db }: AppContext): Promise<number> {
  return db.importReview.count({ where: { decidedBy: null } });
}

/** Counts the reviews that `resolveMatchingReviews` would resolve. */
export async function countMatchingReviews({ db }: AppContext): Promise<number> {
  const [{ count }] = await db.$queryRaw<[{ count: number }]>`
    SELECT count(*)::int FROM (${MATCHING_BALANCES_QUERY}) matching`;
  return count;
}

interface ReviewDecision {
  accountId: string;
  /** `importId` and `withheldMinor` are the values that the form showed, and act as its version. */
  importId: string;
  withheldMinor: number;
  choice: ReviewChoice;
  note: string;
}

/** Applies `decision.choice`, and lifts the review's hold. */
export function resolveImportReview(
  root: RootContext<UserActor>,
  decision: ReviewDecision,
): Promise<Result> {
  return executeCommand(root, (context) => applyReviewDecision(context, decision), {
    async lock(context) {
      await lockImports(context);
      await lockAccounts(context, [decision.accountId]);
    },
  });
}

async function applyReviewDecision(
  context: CommandContext<UserActor>,
  { accountId, importId, withheldMinor, choice, note }: ReviewDecision,
): Promise<Result> {
  const { db, actor } = context;
  const rows = await db.$queryRaw`SELECT * FROM ${REVIEWS_QUERY} WHERE "accountId" = ${accountId}`;
  const [review] = ImportReviewView.array().parse(rows);
  if (!review) return toFailure("DECISION_STALE", "There is nothing to decide about that account.");
  if (review.decidedBy !== null)
    return toFailure("DECISION_STALE", `${review.decidedBy} has already decided this.`);
  if (review.importId !== importId || review.withheldMinor !== withheldMinor) {
    return toFailure(
      "DECISION_STALE",
      "That account has changed since you saw it, so nothing was decided. Look at it again.",
    );
  }

  if (choice === "adjust" && review.changeMinor === null)
    return toFailure("DECISION_STALE", "That account has no such balance to choose.");

  await writeAccountChanges(context, await planDecisions(context, [review], choice), {
    emitsEvents: true,
  });
  await db.importReview.update({
    where: { accountId },
    data: { decidedBy: getStaffDisplayName(actor) },
  });
  const holds = await db.hold.findMany({
    where: { accountId, kind: "import_review", liftedAt: null },
  });
  for (const { id } of holds) await liftHold(context, { id }, note);
  const payload = { choice, withheldMinor, note, importId };
  await emitEvent(context, importReviewResolvedEvent, { subject: accountId, payload });
  return SUCCESS;
}

/**
 * Resolves every open review whose `withheldMinor` is 0, and lifts its hold. Returns their count.
 * Each batch is one transaction, so other requests run between batches.
 */
export async function resolveMatchingReviews(
  root: RootContext<UserActor>,
): Promise<Result<number>> {
  const openReviews = await root.db.importReview.findMany({
    where: { decidedBy: null },
    select: { accountId: true },
  });
  const accountIds = openReviews.map(({ accountId }) => accountId);
  let resolvedCount = 0;
  await new StepPacer(root.db.pool).runSlices(accountIds, async (batch) => {
    const result = await executeCommand(root, (context) => resolveReviewBatch(context, batch), {
      async lock(context) {
        await lockImports(context);
        await lockAccounts(context, batch);
      },
    });
    if (!result.ok) throw new Error(`resolveReviewBatch failed with ${result.error.code}.`);
    resolvedCount += result.data;
  });
  return toSuccess(resolvedCount);
}

async function resolveReviewBatch(
  context: CommandContext<UserActor>,
  candidateIds: string[],
): Promise<Result<number>> {
  const { db, actor } = context;
  const reviews = ImportReviewView.array().parse(
    await db.$queryRaw`${MATCHING_BALANCES_QUERY} AND "accountId" = ANY(${candidateIds}::text[])`,
  );
  const accountIds = reviews.map(({ accountId }) => accountId);
  if (accountIds.length === 0) return toSuccess(0);
  await writeAccountChanges(context, await planDecisions(context, reviews, "keep"));
  await db.$executeRaw`
    UPDATE "ImportReview" SET "decidedBy" = ${getStaffDisplayName(actor)}
    WHERE "accountId" = ANY(${accountIds}::text[])`;
  await liftHolds(context, accountIds, "import_review");
  const payload = { accounts: accountIds.length };
  await emitEvent(context, matchingReviewsResolvedEvent, { subject: "imports", payload });
  return toSuccess(accountIds.length);
}
