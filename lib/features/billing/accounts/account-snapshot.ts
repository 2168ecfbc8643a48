import { z } from "zod";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { DbClient, DbTransaction } from "@/lib/platform/db/client";
import { Prisma, type Account } from "@/lib/platform/db/generated/client";
import { HoldKind } from "@/lib/platform/db/generated/enums";
import { BusinessSettings } from "@/lib/platform/settings/business-settings";
import { AllocationSummary } from "../state/allocation";
import { CACHED_ALLOCATION_SQL, resolveAllocation } from "../state/allocation-cache";

/** The result of `ACCOUNT_SNAPSHOT_COLUMNS_SQL`. `resolveAllocation` makes it an `AccountSnapshot`. */
export const AccountSnapshotRow = z.object({
  id: z.string(),
  firstName: z.string(),
  lastName: z.string(),
  last4: z.string(),
  email: z.string().nullable(),
  phone: z.string().nullable(),
  hasZip: z.boolean(),
  balanceMinor: z.int(),
  minimumMonthlyMinor: z.int().nullable(),
  /** Active holds only. */
  holds: z.array(z.object({ kind: z.enum(HoldKind), amountMinor: z.int().nullable() })),
  /** Whether an active `ContactStop` covers the account on either channel. */
  hasContactStop: z.boolean(),
  activePlanReference: z.string().nullable(),
  allocation: AllocationSummary.nullable(),
});
export type AccountSnapshotRow = z.infer<typeof AccountSnapshotRow>;

/** An account with what it owes. `getAccountState` adds what depends on the date. */
export type AccountSnapshot = AccountSnapshotRow & { allocation: AllocationSummary };

export interface AccountWithSettings {
  account: AccountSnapshot;
  business: BusinessSettings;
}

/** The columns of an `AccountSnapshotRow`, for an "Account" table with the alias `a`. */
export const ACCOUNT_SNAPSHOT_COLUMNS_SQL = Prisma.sql`
  a.id, a."firstName", a."lastName", a.last4, a.email, a.phone, a.zip IS NOT NULL AS "hasZip",
  a."balanceMinor", a."minimumMonthlyMinor",
  (SELECT coalesce(json_agg(json_build_object('kind', kind, 'amountMinor', "amountMinor")), '[]')
    FROM "Hold" WHERE "accountId" = a.id AND "liftedAt" IS NULL) AS holds,
  EXISTS (SELECT FROM "ContactStop" WHERE "liftedAt" IS NULL
    AND ("accountId" = a.id OR address = a.email OR address = a.phone)) AS "hasContactStop",
  (SELECT reference FROM "PaymentPlan" WHERE "accountId" = a.id AND status = 'live') AS "activePlanReference",
  ${CACHED_ALLOCATION_SQL} AS allocation`;

/** Settings as a subquery, which saves one round trip. */
export const SETTINGS_COLUMN_SQL = Prisma.sql`coalesce((SELECT value FROM "Settings"), '{}') AS settings`;

/** Throws if no account has `accountId`. */
export async function getAccountWithSettings(
  db: DbClient,
  accountId: string,
): Promise<AccountWithSettings> {
  const [row] = await db.$queryRaw<[{ settings: unknown }]>`
    SELECT ${ACCOUNT_SNAPSHOT_COLUMNS_SQL}, ${SETTINGS_COLUMN_SQL} FROM "Account" a WHERE a.id = ${accountId}`;
  return {
    account: await resolveAllocation(db, AccountSnapshotRow.parse(row)),
    business: BusinessSettings.parse(row.settings),
  };
}

/** Serializes changes to the account's ledger, holds and plans. False if it does not exist. */
export async function lockAccount(db: DbTransaction, accountId: string): Promise<boolean> {
  return (
    (await db.$executeRaw`SELECT FROM "Account" WHERE id = ${accountId} FOR NO KEY UPDATE`) === 1
  );
}

/** For example, "Jordan Lee, ending 4321". */
export function formatAccountName(
  account: Pick<Account, "firstName" | "lastName" | "last4">,
): string {
  const name = formatHolderName(account);
  return account.last4 === "" ? name : `${name}, ending ${account.last4}`;
}

export function formatHolderName({
  firstName,
  lastName,
}: Pick<Account, "firstName" | "lastName">): string {
  return `${firstName} ${lastName}`.trim();
}

/** `formatAccountName` by id. It does not check ownership. */
export async function getAccountName({ db }: AppContext, accountId: string): Promise<string> {
  return formatAccountName(await db.account.findUniqueOrThrow({ where: { id: accountId } }));
}
