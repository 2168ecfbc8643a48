import fs from "node:fs";
import { expect } from "vitest";
import { loadAuthSecret } from "@/lib/cli/load-auth-secret";
import { prepareInstallation } from "@/lib/cli/prepare-installation";
import { Environment, parseEnvironment } from "@/lib/platform/config/environment";
import { test } from "../platform/db/backup-fixtures";
import { findFreePort } from "../support/find-free-port";
import { createInstallation } from "./fixtures";

test("a missing or empty secret is generated only for a database without users", async ({
  db,
  directory,
}) => {
  const file = `${directory}/live/auth-secret`;
  const secret = await loadAuthSecret(db, directory, "live");
  await db.user.create({ data: { email: "owner@example.com", role: "owner" } });
  expect(await loadAuthSecret(db, directory, "live")).toBe(secret);

  fs.writeFileSync(file, "");
  await expect(loadAuthSecret(db, directory, "live")).rejects.toThrow("duebook recover-secret");
  fs.rmSync(file);
  await expect(loadAuthSecret(db, directory, "live")).rejects.toThrow("duebook recover-secret");
  expect(fs.existsSync(file)).toBe(false);
  expect(await loadAuthSecret(db, directory, "demo")).toHaveLength(64);
});

test("a deleted secret stops start-up, and is recovered from an encrypted backup", async ({
  db,
  database,
  cleanup,
}) => {
  const installation = await createInstallation();
  async function runCommand(line: string, expectedExitCode = 0) {
    const command = await installation.run(line, { DATABASE_URL: database.url });
    expect(await command.exited, command.logs.join("\n")).toBe(expectedExitCode);
    return command.logs.join("\n");
  }
  const file = `${installation.directory}/data/live/auth-secret`;
  const secret = await loadAuthSecret(db, `${installation.directory}/data`, "live");
  await db.user.create({ data: { email: "owner@example.com", role: "owner" } });
  const [recipient] = /age1\w+/.exec(await runCommand("backup-key key"))!;
  await runCommand(`backup one --recipient ${recipient}`);
  expect(await runCommand("recover-secret --new-secret", 1)).toContain("nothing to recover");
  expect(fs.readFileSync(file, "utf8")).toBe(secret);

  fs.rmSync(file);
  const environment = parseEnvironment(Environment, {
    DATABASE_URL: database.url,
    DATA_DIR: `${installation.directory}/data`,
    HOST: "127.0.0.1",
    PORT: String(await findFreePort()),
  });
  await expect(prepareInstallation(cleanup, environment, "live")).rejects.toThrow(
    /auth-secret is missing.*recover-secret/s,
  );
  expect(fs.existsSync(file)).toBe(false);
  expect(await runCommand("recover-secret one", 1)).toContain("is encrypted");
  await runCommand("recover-secret one --identity key");
  expect(fs.readFileSync(file, "utf8")).toBe(secret);

  fs.rmSync(file);
  await runCommand("recover-secret --new-secret");
  expect(await loadAuthSecret(db, `${installation.directory}/data`, "live")).not.toBe(secret);
}, 120_000);
