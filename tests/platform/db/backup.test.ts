import fs from "node:fs";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect } from "vitest";
import { seedSampleAccounts } from "@/lib/demo/seed/seed-accounts";
import { insertLedgerEntry } from "@/lib/features/billing/ledger/ledger-repository";
import { createDatabaseSnapshot } from "@/lib/platform/db/backup/dump-database";
import { openBackup } from "@/lib/platform/db/backup/restore-backup";
import { connectDatabase } from "@/lib/platform/db/client";
import { applyMigrations } from "@/lib/platform/db/migrate";
import { readMigrations } from "@/lib/platform/db/read-migrations";
import { withConnection } from "@/lib/platform/db/with-connection";
import { DOOR_CODE, setupRemoteShop } from "@/tests/features/cases/fixtures";
import { isPostgresServer, runSql } from "@/tests/support/database";
import { isEmbeddedUrl, restoreBackupFile, test } from "./backup-fixtures";
import { listTableNames, readConstraints, readDatabaseContents } from "./read-database-contents";
import { RESEND_OPTIONS, seedAllTables } from "./seed-all-tables";

const knownMigrations = await readMigrations();
const appendMigration = (sql: string) => [
  ...knownMigrations,
  { name: "9_later", checksum: "later", sql },
];

test("data is unchanged and usable after a round trip from embedded to PostgreSQL", async ({
  databases,
  createBackup,
  cleanup,
  clock,
}) => {
  const connect = (url) => {
    const db = connectDatabase(url, 2);
    cleanup.defer(() => db.$disconnect());
    return db;
  };
  const first = await databases.createEmbedded(true);
  const { account } = await seedAllTables(connect(first), clock);
  const original = await readDatabaseContents(first);
  const empty = Object.keys(original).filter((table) => original[table].length === 0);
  expect(empty, "Give these tables rows in seed-all-tables.ts").toEqual([]);

  const hosted = await databases.createEmpty();
  await restoreBackupFile(await createBackup(first), hosted);
  expect(await readDatabaseContents(hosted)).toEqual(original);
  const last = await databases.createEmbedded();
  await restoreBackupFile(await createBackup(hosted), last);
  expect(await readDatabaseContents(last)).toEqual(original);
  expect(await readConstraints(last)).toEqual(await readConstraints(first));

  const db = connect(last);
  const { check, system, getLatestCase } = await setupRemoteShop({ db, clock }, RESEND_OPTIONS);
  await check();
  expect(system.sends).toMatchObject([{ request: { doorCode: DOOR_CODE } }]);
  expect((await getLatestCase()).state).toBe("happened");

  const fee = { type: "fee", amountMinor: 5_00, description: "Fee", effectiveDate: "2027-03-01" };
  await insertLedgerEntry(
    { db, now: clock.now(), actor: SYSTEM_ACTOR },
    { ...fee, accountId: account.id, sourceKey: "fee" },
  );
  expect((await db.account.findUnique({ where: { id: account.id } })).balanceMinor).toBe(1205_00);
});

test("unused column types round-trip exactly, and foreign tables are excluded", async ({
  databases,
  createBackup,
}) => {
  const migrations = [
    {
      name: "1",
      checksum: "1",
      sql: `
    CREATE TABLE "Odd" (
      id bigint GENERATED ALWAYS AS IDENTITY (START 9007199254740993),
      doubled numeric GENERATED ALWAYS AS (id * 2) STORED,
      exact jsonb, spelled json, span tsrange, list text[], at timestamp, wait interval,
      real float8, padded char(3), bytes bytea)`,
    },
  ];
  const [source, target] = [await databases.createEmbedded(), await databases.createEmpty()];
  await applyMigrations(source, migrations);
  await runSql(
    source,
    `
    INSERT INTO "Odd" (exact, spelled, span, list, at, wait, real, padded, bytes) VALUES
      ('{"n": 12345678901234567890.10}', '{"b":1,  "b":"\\u0000"}', '[2027-01-01,)',
        '{NULL,"NULL","a,\\"b"}', '2027-03-14 02:30:00.123456', '-1 day +2 hours', 0.1::float8 + 0.2, 'a', ''),
      ('null', 'null', 'empty', '{}', 'infinity', '0', 'NaN', '', decode(repeat('00ff', 1000000), 'hex'));
    INSERT INTO "Odd" DEFAULT VALUES;
    CREATE TABLE unmanaged AS SELECT 1`,
  );

  await restoreBackupFile(await createBackup(source, { migrations }), target, migrations);
  const { unmanaged, ...ownTables } = await readDatabaseContents(source);
  expect([unmanaged.length, ownTables.Odd.length]).toEqual([1, 3]);
  expect(await readDatabaseContents(target)).toEqual(ownTables);
});

test("a backup reads one snapshot, and does not block writes", async ({ db, database }) => {
  const text = await withConnection(database.url, "back up", async (client) => {
    await db.holiday.create({ data: { date: "2027-01-01", name: "Before" } });
    const { readChunks } = await createDatabaseSnapshot(client, knownMigrations, {
      isEmbedded: isEmbeddedUrl(database.url),
    });
    await db.holiday.updateMany({ data: { name: "After" } });
    let all = "";
    for await (const chunk of readChunks({ createdAt: "", secret: null })) all += chunk;
    return all;
  });
  expect(text).toContain('["2027-01-01","Before"]');
  expect(text).not.toContain('"After"');
});

test("a backup is private, replaces no file, and leaves nothing if it is stopped", async ({
  database: { url },
  createBackup,
  directory,
}) => {
  const file = await createBackup(url);
  const bytes = fs.readFileSync(file);
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
  await expect(createBackup(url, { file, now: 0 })).rejects.toThrow(/already exists/);
  await expect(createBackup(url, { signal: AbortSignal.abort() })).rejects.toThrow(/was stopped/);
  await expect(createBackup(url, { file: `${directory}/no/such` })).rejects.toThrow(
    /no such file or directory/,
  );
  expect(fs.readdirSync(directory)).toHaveLength(1);
  expect(fs.readFileSync(file)).toEqual(bytes);
});

const createBackupMutator = (change) => (bytes) => gzipSync(change(gunzipSync(bytes).toString()));

test.for([
  ["cut in half", (bytes) => bytes.subarray(0, bytes.length / 2), /is truncated/],
  ["short of its last byte", (bytes) => bytes.subarray(0, -1), /is truncated/],
  ["empty", () => "", /is truncated/],
  ["without its trailer", createBackupMutator((text) => text.replace(/.*\n$/, "")), /is truncated/],
  ["wrong in one bit", (bytes) => ((bytes[bytes.length - 6] ^= 1), bytes), /is damaged/],
  ["missing a row", createBackupMutator((text) => text.replace(/^\[.*\n/m, "")), /is damaged/],
  ["plain text", () => "name,balance\n", /is not a Duebook backup/],
  ["another program's", () => gzipSync("-- PostgreSQL database dump"), /is not a Duebook backup/],
  [
    "in a newer format",
    createBackupMutator((text) => text.replace('"version":1', '"version":2')),
    /newer release/,
  ],
  [
    "of a newer schema",
    createBackupMutator((text) => text.replace(knownMigrations[0].name, "9_later")),
    /newer release.*9_later/,
  ],
  [
    "of another schema",
    createBackupMutator((text) => text.replace(knownMigrations[0].checksum, "x")),
    /different migration/,
  ],
])(
  "a file that is %s is rejected",
  async ([, corrupt, message], { db, database, createBackup }) => {
    await seedSampleAccounts(db);
    const file = await createBackup(database.url);
    fs.writeFileSync(file, corrupt(fs.readFileSync(file)));
    await expect(openBackup(file)).rejects.toThrow(message);
  },
);

test("a failed restore rolls back, and a restore never overwrites data", async ({
  db,
  database,
  databases,
  createBackup,
}) => {
  await seedSampleAccounts(db);
  const file = await createBackup(database.url);
  const { id } = await db.account.findFirstOrThrow();
  fs.writeFileSync(
    `${file}.bad`,
    createBackupMutator((text) => text.replace(id, "x"))(fs.readFileSync(file)),
  );
  const target = await databases.createMigrated();
  const readState = () => Promise.all([readDatabaseContents(target), readConstraints(target)]);

  const unused = await readState();
  await expect(restoreBackupFile(`${file}.bad`, target)).rejects.toThrow(/violates foreign key/);
  expect(await readState()).toEqual(unused);

  await restoreBackupFile(file, target);
  const restored = await readState();
  await expect(restoreBackupFile(file, target)).rejects.toThrow(
    /already holds data \(in Account, /,
  );
  expect(await readState()).toEqual(restored);
});

test.runIf(isPostgresServer)(
  "a database in use is rejected without waiting to lock it",
  async ({ db, database, createBackup }) => {
    await seedSampleAccounts(db);
    const file = await createBackup(database.url);
    await db.$transaction(async (reader) => {
      await reader.account.count();
      await expect(restoreBackupFile(file, database.url)).rejects.toThrow(/already holds data/);
    });
  },
);

test("an older backup is loaded at its own schema and then migrated, even over a newer one", async ({
  db,
  database,
  databases,
  createBackup,
}) => {
  await seedSampleAccounts(db);
  const later = appendMigration(`
    ALTER TABLE "Account" RENAME zip TO postcode;
    CREATE TABLE "Area" AS SELECT DISTINCT postcode FROM "Account"`);
  const target = await databases.createEmpty();
  await applyMigrations(target, later);
  await runSql(target, "CREATE TABLE unmanaged AS SELECT 1");

  const { applied } = await restoreBackupFile(await createBackup(database.url), target, later);
  expect(applied).toEqual(["9_later"]);
  expect(await runSql(target, `SELECT * FROM "Area"`)).toContainEqual({ postcode: "02139" });
  expect(await listTableNames(target)).toContain("unmanaged");
});
