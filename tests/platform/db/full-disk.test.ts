import fs from "node:fs";
import { expect, vi } from "vitest";
import { handleUnexpectedError } from "@/app/_server/http-errors";
import { checkDatabaseHealth } from "@/lib/platform/db/check-health";
import { connectDatabase } from "@/lib/platform/db/client";
import { startEmbeddedDatabase } from "@/lib/platform/db/embedded/start-embedded-database";
import { createInstallation } from "@/tests/cli/fixtures";
import { copyDatabaseTemplate, runSql } from "@/tests/support/database";
import { test } from "./backup-fixtures";

const DISK_FULL = { ok: false, error: { code: "DATABASE_DISK_FULL" } };

test("a full disk fails writes and the health check by name, until space is freed", async ({
  databases,
  cleanup,
}) => {
  const db = connectDatabase(await databases.createEmbedded(true), 1);
  cleanup.defer(() => db.$disconnect());
  await checkDatabaseHealth({ db });

  // As on a real disk, only a write that extends its file fails.
  const { writeSync } = fs;
  const spy = vi.spyOn(fs, "writeSync").mockImplementation((...parameters) => {
    const [descriptor, , , length, position] = parameters as unknown as number[];
    if (!(position + length > fs.fstatSync(descriptor).size)) return writeSync(...parameters);
    throw Object.assign(new Error("no space"), { code: "ENOSPC", syscall: "write" });
  });
  cleanup.defer(() => spy.mockRestore());
  const createHoliday = () => db.holiday.create({ data: { date: "2027-12-25", name: "Closed" } });
  expect(await checkDatabaseHealth({ db }).catch(handleUnexpectedError)).toMatchObject(DISK_FULL);
  expect(await createHoliday().catch(handleUnexpectedError)).toMatchObject(DISK_FULL);
  expect(await db.holiday.count()).toBe(0);

  spy.mockRestore();
  await checkDatabaseHealth({ db });
  await createHoliday();
  expect(await db.holiday.count()).toBe(1);
});

/** Each is preloaded into the command. The migration of an empty database supplies the writes. */
const FAULTS = {
  "a WAL write": `
    const { openSync, writeSync } = fs, paths = new Map();
    fs.openSync = (file, ...rest) => { const fd = openSync(file, ...rest); paths.set(fd, file); return fd; };
    let walWriteCount = 0;
    fs.writeSync = (fd, ...rest) => /pg_wal/.test(paths.get(fd)) && ++walWriteCount > 4 ? fail() : writeSync(fd, ...rest);`,
  "an fsync": "fs.fsyncSync = fail;",
  "the free-space check": `
    fs.promises.statfs = async () => ({ blocks: 1000, bavail: 0, bsize: 4096 });
    require("node:module").syncBuiltinESMExports();`,
};

test.for(Object.entries(FAULTS))(
  "a full disk at %s exits with the cause, and loses no commit",
  async ([, fault]) => {
    const installation = await createInstallation();
    const directory = `${installation.directory}/data/live`;
    await copyDatabaseTemplate(directory, { migrated: false });
    async function runOnDatabase(sql: string) {
      const { url, stop } = await startEmbeddedDatabase(directory);
      return runSql(url, sql).finally(stop);
    }
    await runOnDatabase("CREATE TABLE committed AS SELECT 1 AS id");
    const preloadFile = `${installation.directory}/fault.cjs`;
    fs.writeFileSync(
      preloadFile,
      `const fs = require("node:fs");
      const fail = () => { throw Object.assign(new Error("no space"), { code: "ENOSPC", syscall: "write" }); };
      ${fault}`,
    );

    const command = await installation.run("migrate", { NODE_OPTIONS: `--require ${preloadFile}` });
    expect(await command.exited).toBe(1);
    expect(command.logs.join("\n")).toMatch(/^DATA_DIR: .*the disk is full/m);
    expect(await runOnDatabase("SELECT id FROM committed")).toEqual([{ id: 1 }]);
  },
);
