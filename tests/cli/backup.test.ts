import fs from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { seedSampleAccounts } from "@/lib/demo/seed/seed-accounts";
import { countStaleAllocations } from "@/lib/features/billing/state/refresh-allocations";
import { connectDatabase } from "@/lib/platform/db/client";
import { findRunningDatabaseUrl } from "@/lib/platform/db/embedded/url-file";
import { test } from "../platform/db/backup-fixtures";
import { readDatabaseContents } from "../platform/db/read-database-contents";
import { seedAllTables } from "../platform/db/seed-all-tables";
import { runSql } from "../support/database";
import { TEST_AUTH_SECRET } from "../support/server";
import { waitUntil } from "../support/wait-until";
import { createInstallation } from "./fixtures";

async function runToExit(installation, line, env?) {
  const command = await installation.run(line, env);
  return { code: await command.exited, output: command.logs.join("\n") };
}

const MULTI_COMMAND_OPTIONS = { timeout: 180_000 };

const matchSuccess = (pattern) => ({ code: 0, output: expect.stringMatching(pattern) });
const matchFailure = (pattern) => ({ code: 1, output: expect.stringMatching(pattern) });

test(
  "a running installation is restored, with its generated secret, into an unused migrated database",
  MULTI_COMMAND_OPTIONS,
  async ({ databases, cleanup }) => {
    const [source, target] = [await createInstallation("live"), await createInstallation()];
    const DATABASE_URL = await databases.createEmpty();
    const [, trialRun] = await Promise.all([
      source.launch("start"),
      target.launch("start", { DATABASE_URL }),
    ]);
    await trialRun.signal("SIGTERM");
    const url = await findRunningDatabaseUrl(`${source.directory}/data/live`);
    const db = connectDatabase(url, 1);
    cleanup.defer(() => db.$disconnect());
    await seedSampleAccounts(db);
    // Otherwise the running server could refresh the accounts after the backup.
    await waitUntil("fresh caches", async () => (await countStaleAllocations(db)) === 0);

    const file = `${source.directory}/move.backup`;
    expect(await runToExit(source, `backup ${file}`)).toEqual(
      matchSuccess(/holds the generated AUTH_SECRET/),
    );
    expect(await runToExit(source, `restore ${file}`)).toEqual(
      matchFailure(/another Duebook is already using/),
    );
    expect(await runToExit(target, `restore ${file}`, { DATABASE_URL })).toEqual(
      matchSuccess(/^Restored \d+ rows/),
    );

    const { Account, LedgerEntry } = await readDatabaseContents(url);
    expect(Account).toHaveLength(4);
    expect(await readDatabaseContents(DATABASE_URL)).toMatchObject({ Account, LedgerEntry });
    const readSecret = ({ directory }) =>
      fs.readFileSync(`${directory}/data/live/auth-secret`, "utf8");
    expect(readSecret(target)).toBe(readSecret(source));
  },
);

test(
  "a restore requires the backup's AUTH_SECRET, and stops autopay",
  MULTI_COMMAND_OPTIONS,
  async ({ db, database, databases, clock }) => {
    await seedAllTables(db, clock);
    await db.autopay.updateMany({ data: { nextRunAt: new Date(0) } });
    const installation = await createInstallation("live");
    const AUTH_SECRET = TEST_AUTH_SECRET;
    await runToExit(installation, "backup one", { DATABASE_URL: database.url, AUTH_SECRET });

    expect(await runToExit(installation, "restore one")).toEqual(
      matchFailure(/^AUTH_SECRET is not set/),
    );
    const wrongSecret = { AUTH_SECRET: `${AUTH_SECRET}!` };
    expect(await runToExit(installation, "restore one", wrongSecret)).toEqual(
      matchFailure(/^AUTH_SECRET is not the backup's/),
    );
    expect(await runToExit(installation, "restore one", { AUTH_SECRET })).toEqual(
      matchSuccess(/Stripe: 00104321/),
    );

    expect(await runToExit(installation, "backup two", { AUTH_SECRET })).toEqual(
      matchSuccess(/is not in it/),
    );
    const DATABASE_URL = await databases.createEmpty();
    expect(await runToExit(installation, "restore two --new-secret", { DATABASE_URL })).toEqual(
      matchSuccess(/^Restored/),
    );
    expect(await runSql(DATABASE_URL, `SELECT state FROM "Autopay"`)).toEqual([
      { state: "stopped" },
    ]);
    const [before, after] = await Promise.all(
      [database.url, DATABASE_URL].map(readDatabaseContents),
    );
    const changed = Object.keys(before).filter((table) => `${before[table]}` !== `${after[table]}`);
    expect(changed).toEqual([
      "Autopay",
      "CalendarFeed",
      "DomainEvent",
      "Job",
      "Session",
      "Settings",
      "VerificationToken",
    ]);
  },
);

test.for([
  ["backup one", /^There is no database in .*`duebook start`/],
  ["restore missing", /^Cannot read missing: there is no such file or directory\.$/],
  ["bakup one", /unknown command 'bakup'\n\(Did you mean backup\?\)\nRun `duebook --help`/],
])(
  "`duebook %s` in the wrong directory prints a hint and creates no files",
  async ([line, message]) => {
    const installation = await createInstallation();
    expect(await runToExit(installation, line)).toEqual(matchFailure(message));
    expect(fs.readdirSync(installation.directory)).toEqual([]);
  },
);

test.for([
  [".env/a-file", /^Cannot read \.env\. [^\n]*$/],
  ["data/live/postgres/PG_VERSION", /^DATA_DIR: the database in .* would not open [^\n]*$/],
])("invalid content in %s is reported in one line", async ([file, message]) => {
  const installation = await createInstallation();
  fs.mkdirSync(path.dirname(path.join(installation.directory, file)), { recursive: true });
  fs.writeFileSync(path.join(installation.directory, file), "junk");
  expect(await runToExit(installation, "migrate")).toEqual(matchFailure(message));
});
