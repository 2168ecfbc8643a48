import type pg from "pg";

/**
 * A backup predates later sign-outs, staff removals, payments and opt-outs. Call this in the
 * restore's transaction, so that no server can act on the restored rows first. The schema is then
 * the backup's own, so the SQL must be valid for every released schema.
 */
export async function invalidateStaleState(
  client: pg.Client,
  backupCreatedAt: string,
): Promise<void> {
  await client.query(`DELETE FROM "Session"; DELETE FROM "VerificationToken"`);
  // A feed may have been revoked since. An older schema has no such table.
  await client.query(`DO $$ BEGIN
    IF to_regclass('"CalendarFeed"') IS NOT NULL THEN DELETE FROM "CalendarFeed"; END IF;
  END $$`);
  // A backup of a database whose review is still pending keeps the earlier date.
  await client.query(
    `INSERT INTO "Settings" (id, value) VALUES (1, $1)
     ON CONFLICT (id) DO UPDATE SET value = "Settings".value || jsonb_build_object(
       'unreviewedBackupAt',
       coalesce("Settings".value->>'unreviewedBackupAt', EXCLUDED.value->>'unreviewedBackupAt'))`,
    [{ unreviewedBackupAt: backupCreatedAt }],
  );
}
