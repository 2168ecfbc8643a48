import { placeHolds } from "@/lib/features/billing";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import type { CommandContext } from "@/lib/platform/context/app-context";
import { Prisma } from "@/lib/platform/db/generated/client";
import { buildRecordsetSql } from "@/lib/platform/db/recordset-sql";
import type { ReviewReason } from "../import-report";
import type { FileCharge } from "./file-account";
import type { ImportHistory } from "./stored-account";

export interface NewReview {
  accountId: string;
  importId: string;
  reasons: ReviewReason[];
  fileMinor: number | null;
  withheldMinor: number;
  changeMinor?: number;
  charges?: FileCharge[];
}

/** Opens or replaces each account's review, and places its hold. */
export async function openReviews(context: CommandContext, reviews: NewReview[]): Promise<void> {
  if (reviews.length === 0) return;
  const rows = buildRecordsetSql("ImportReview", reviews);
  await context.db.$executeRaw`
    INSERT INTO "ImportReview" SELECT * FROM ${rows}
    ON CONFLICT ("accountId") DO UPDATE SET "importId" = excluded."importId", "decidedBy" = NULL,
      reasons = excluded.reasons, "fileMinor" = excluded."fileMinor", charges = excluded.charges,
      "withheldMinor" = excluded."withheldMinor", "changeMinor" = excluded."changeMinor"`;
  await placeHolds(
    { ...context, actor: SYSTEM_ACTOR },
    Prisma.sql`
      SELECT "accountId", 'import_review' AS kind, 'An import left a question for the owner.' AS reason
      FROM ${rows} review WHERE NOT EXISTS (
        SELECT FROM "Hold"
        WHERE "accountId" = review."accountId" AND kind = 'import_review' AND "liftedAt" IS NULL OFFSET 0)`,
  );
}

export async function saveImportHistories(
  { db }: CommandContext,
  histories: ImportHistory[],
): Promise<void> {
  if (histories.length === 0) return;
  await db.$executeRaw`
    INSERT INTO "ImportedAccount" SELECT * FROM ${buildRecordsetSql("ImportedAccount", histories)}
    ON CONFLICT ("accountId") DO UPDATE SET "importId" = excluded."importId",
      "paidMinor" = excluded."paidMinor", "paidAtDateMinor" = excluded."paidAtDateMinor",
      "paidAgreedMinor" = excluded."paidAgreedMinor", "declinedMinor" = excluded."declinedMinor",
      "callConsent" = excluded."callConsent", baseline = excluded.baseline,
      "fileBalancesMinor" = excluded."fileBalancesMinor"`;
}
