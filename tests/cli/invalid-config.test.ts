import fs from "node:fs";
import { expect, test } from "vitest";
import { findFreePort } from "../support/find-free-port";
import { createInstallation } from "./fixtures";

const closedPort = await findFreePort();

test.each([
  [{ PORT: "eighty" }, /^PORT: must be a whole number/],
  [{ AUTH_SECRET: "hunter2" }, /^AUTH_SECRET: must be at least 32/],
  [{ SMTP_URL: `smtp://me:hunter2@127.0.0.1:${closedPort}` }, /^MAIL_FROM: must be set/],
  [{ DATA_DIR: "a-file" }, /^DATA_DIR: cannot write to .*a-file/],
  [
    { DATABASE_URL: `postgresql://me:hunter2@localhost:${closedPort}/duebook` },
    /^DATABASE_URL: cannot reach the database \(.*ECONNREFUSED/,
  ],
])("%o stops start-up with one line that names it", async (env, message) => {
  const { directory, run } = await createInstallation("live");
  fs.writeFileSync(`${directory}/a-file`, "");
  const command = await run("start", env);

  expect(await command.exited).toBe(1);
  expect(command.logs).toEqual([expect.stringMatching(message)]);
  expect(command.logs[0]).not.toContain("hunter2");
});
