import type { CommandContext } from "@/lib/platform/context/app-context";
import type { Account, Person } from "@/lib/platform/db/generated/client";
import { buildRecordsetSql } from "@/lib/platform/db/recordset-sql";
import type { AccountDetails } from "./update-account";

export type BulkAccount = Omit<
  Account,
  "balanceMinor" | "isCacheStale" | "createdAt" | "importSequence"
>;

export type AccountMember = Pick<
  Person,
  "id" | "name" | "email" | "phone" | "zip" | "dateOfBirth" | "accountId"
>;

/** `lockAccount` for each of `accountIds`. Holders are locked first, as in an edit of a person. */
export async function lockAccounts({ db }: CommandContext, accountIds: string[]): Promise<void> {
  if (accountIds.length === 0) return;
  await db.$executeRaw`
    SELECT FROM "Person" WHERE id = ANY(ARRAY(SELECT "holderId" FROM "Account" WHERE id = ANY(${accountIds}::text[])))
    ORDER BY id FOR NO KEY UPDATE`;
  await db.$executeRaw`SELECT FROM "Account" WHERE id = ANY(${accountIds}::text[]) FOR NO KEY UPDATE`;
}

/**
 * Inserts `accounts` and `members` in one statement, because each references the other. An existing
 * member gets only `accountId`, if it is null. A new one is linked to a login as in `linkPeopleByEmail`.
 * `isCacheStale` starts true, so that the update by an account's first entry changes no indexed column.
 */
export async function insertAccounts(
  { db, now }: CommandContext,
  accounts: BulkAccount[],
  members: AccountMember[],
): Promise<void> {
  if (accounts.length + members.length === 0) return;
  const at = new Date(now);
  await db.$executeRaw`
    WITH people AS (
      INSERT INTO "Person" AS existing (id, name, email, phone, zip, "dateOfBirth", "accountId", "userId", "createdAt")
      SELECT id, name, email, phone, zip, "dateOfBirth", "accountId",
        (SELECT id FROM "User" WHERE email = member.email AND member."dateOfBirth" IS NULL), ${at}
      FROM ${buildRecordsetSql("Person", members)} member
      ON CONFLICT (id) DO UPDATE SET "accountId" = coalesce(existing."accountId", excluded."accountId"),
        version = existing.version + 1)
    INSERT INTO "Account" (id, number, last4, "firstName", "lastName", email, phone, zip, "holderId",
      "minimumMonthlyMinor", "claimCode", "callConsentAt", "createdAt", "isCacheStale")
    SELECT id, number, last4, "firstName", "lastName", email, phone, zip, "holderId",
      "minimumMonthlyMinor", "claimCode", "callConsentAt", ${at}, true
    FROM ${buildRecordsetSql("Account", accounts)}`;
}

/**
 * Sets the non-null fields of each of `updates` on its account, and those of the name and contact
 * details on its holder. The email of a login's own person is the login's, so it is kept.
 */
export async function updateAccounts(
  { db, now }: CommandContext,
  updates: ({ id: string; callConsent?: boolean | null } & Partial<AccountDetails>)[],
): Promise<void> {
  if (updates.length === 0) return;
  await db.$executeRaw`
    WITH updated AS (
      UPDATE "Account" a SET "firstName" = coalesce(f."firstName", a."firstName"),
        "lastName" = coalesce(f."lastName", a."lastName"), zip = coalesce(f.zip, a.zip),
        email = coalesce(f.email, a.email), phone = coalesce(f.phone, a.phone),
        "minimumMonthlyMinor" = coalesce(f."minimumMonthlyMinor", a."minimumMonthlyMinor"),
        "callConsentAt" = CASE WHEN f."callConsent" THEN ${new Date(now)}::timestamp
          WHEN f."callConsent" IS NULL THEN a."callConsentAt" END
      FROM json_to_recordset(${JSON.stringify(updates)}::json) AS f(
        id text, "firstName" text, "lastName" text, email text, phone text, zip text,
        "minimumMonthlyMinor" int, "callConsent" boolean)
      WHERE a.id = f.id
      RETURNING a."holderId", f.email, f.phone, f.zip,
        CASE WHEN coalesce(f."firstName", f."lastName") IS NOT NULL
          THEN trim(a."firstName" || ' ' || a."lastName") END AS name)
    UPDATE "Person" p SET name = coalesce(u.name, p.name), phone = coalesce(u.phone, p.phone),
      email = CASE WHEN p."isSelf" THEN p.email ELSE coalesce(u.email, p.email) END,
      zip = coalesce(u.zip, p.zip), version = p.version + 1
    FROM updated u WHERE p.id = u."holderId" AND coalesce(u.name, u.email, u.phone, u.zip) IS NOT NULL`;
}
