import type { CommandContext } from "@/lib/platform/context/app-context";
import type { Prisma } from "@/lib/platform/db/generated/client";

/**
 * Inserts a person for each row of the query `rows`, which has the columns below and `phones`, a JSON array
 * of `LabeledPhone` with the primary first. For an existing `id` it sets only null columns, and increments
 * `version` so that open forms are stale. It omits a `chartNumber` that is taken. Returns the updated ids.
 */
export async function upsertPeople(
  { db, now }: CommandContext,
  rows: Prisma.Sql,
): Promise<string[]> {
  const updated = await db.$queryRaw<{ id: string }[]>`
    WITH source AS MATERIALIZED (${rows}),
    saved AS (
      INSERT INTO "Person" AS existing (id, name, email, phone, "phoneLabel", "dateOfBirth",
        "chartNumber", street, city, state, zip, "createdAt")
      SELECT id, name, email, phones -> 0 ->> 'phone', (phones -> 0 ->> 'label')::"PhoneLabel", "dateOfBirth",
        nullif("chartNumber", (SELECT p."chartNumber" FROM "Person" p WHERE p."chartNumber" = source."chartNumber")),
        street, city, state, zip, ${new Date(now)} FROM source
      ON CONFLICT (id) DO UPDATE SET email = coalesce(existing.email, excluded.email),
        phone = coalesce(existing.phone, excluded.phone),
        "phoneLabel" = CASE WHEN existing.phone IS NULL THEN excluded."phoneLabel" ELSE existing."phoneLabel" END,
        "dateOfBirth" = coalesce(existing."dateOfBirth", excluded."dateOfBirth"),
        "chartNumber" = coalesce(existing."chartNumber", excluded."chartNumber"),
        street = coalesce(existing.street, excluded.street), city = coalesce(existing.city, excluded.city),
        state = coalesce(existing.state, excluded.state), zip = coalesce(existing.zip, excluded.zip),
        "isSelfRegistered" = false, version = existing.version + 1
      RETURNING id, phone, version),
    other_phones AS (
      INSERT INTO "PersonPhone" ("personId", phone, label)
      SELECT id, listed.phone, listed.label::"PhoneLabel"
      FROM saved JOIN source USING (id), json_to_recordset(source.phones) AS listed(phone text, label text)
      WHERE listed.phone <> saved.phone ON CONFLICT DO NOTHING)
    SELECT id FROM saved WHERE version > 0`;
  return updated.map(({ id }) => id);
}

/** Sets the guarantor account of each person who has none. Of several `links` for one person, one applies. */
export async function fillGuarantorAccounts(
  { db }: CommandContext,
  links: { personId: string; accountId: string }[],
): Promise<void> {
  await db.$executeRaw`
    UPDATE "Person" p SET "accountId" = link."accountId", version = p.version + 1
    FROM json_to_recordset(${JSON.stringify(links)}::json) AS link("personId" text, "accountId" text)
    WHERE p.id = link."personId" AND p."accountId" IS NULL`;
}
