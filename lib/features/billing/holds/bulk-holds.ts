import type { CommandContext } from "@/lib/platform/context/app-context";
import type { Prisma } from "@/lib/platform/db/generated/client";
import type { HoldKind } from "@/lib/platform/db/generated/enums";
import { buildUuidV7Sql } from "@/lib/platform/db/uuid-sql";
import { applyLiftedHolds, applyPlacedHolds } from "./apply-hold-policy";

/** `placeHold`, without its event, for each row of the query `rows` (`accountId`, `kind`, `reason`). */
export async function placeHolds(context: CommandContext, rows: Prisma.Sql): Promise<void> {
  const { db, now } = context;
  const withAutopay = await db.$queryRaw<{ accountId: string; kinds: HoldKind[] }[]>`
    WITH placed AS (
      INSERT INTO "Hold" (id, "accountId", kind, reason, "placedAt")
      SELECT ${buildUuidV7Sql(now)}, "accountId", kind::"HoldKind", reason, ${new Date(now)}
      FROM (${rows}) source
      RETURNING "accountId", kind)
    SELECT "accountId", array_agg(kind::text) AS kinds FROM placed JOIN "Autopay" USING ("accountId")
    WHERE state <> 'stopped' GROUP BY "accountId"`;
  for (const { accountId, kinds } of withAutopay) await applyPlacedHolds(context, accountId, kinds);
}

/** `liftHold`, without its event, for the active holds of `kind` on `accountIds`. */
export async function liftHolds(
  context: CommandContext,
  accountIds: string[],
  kind: HoldKind,
): Promise<void> {
  await context.db.$executeRaw`
    UPDATE "Hold" SET "liftedAt" = ${new Date(context.now)}
    WHERE kind = ${kind}::"HoldKind" AND "liftedAt" IS NULL AND "accountId" = ANY(${accountIds})`;
  await applyLiftedHolds(context, accountIds, kind);
}
