import { expect, onTestFinished, vi } from "vitest";
import { runBackup } from "@/lib/cli/run-backup";
import { runRestore } from "@/lib/cli/run-restore";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { seedAllTables } from "@/tests/platform/db/seed-all-tables";
import { createTestDatabase } from "@/tests/support/database";
import { test } from "@/tests/support/fixtures";
import { TEST_AUTH_SECRET } from "@/tests/support/server";
import { createTemporaryDirectory } from "@/tests/support/temporary-directory";

test.for([
  [{}, "stopped"],
  [{ moved: true }, "on"],
])(
  "restored with %o, autopay is %s, and sessions and outreach follow it",
  async ([options, state], { db, database, clock }) => {
    await seedAllTables(db, clock);
    const [directory, target] = [await createTemporaryDirectory(), await createTestDatabase()];
    const consoleSpy = vi.spyOn(console, "log").mockReturnValue();
    onTestFinished(async () => {
      consoleSpy.mockRestore();
      vi.unstubAllEnvs();
      await Promise.all([directory.remove(), target.close()]);
    });
    const file = `${directory.path}/business.backup`;
    vi.stubEnv("AUTH_SECRET", TEST_AUTH_SECRET).stubEnv("DATA_DIR", directory.path);

    await using cleanup = new AsyncDisposableStack();
    vi.stubEnv("DATABASE_URL", database.url);
    await runBackup(cleanup, file);
    vi.stubEnv("DATABASE_URL", target.url);
    await runRestore(cleanup, file, options);

    expect((await target.db.autopay.findFirstOrThrow()).state).toBe(state);
    const isMoved = state === "on";
    expect(await target.db.session.count()).toBe(isMoved ? await db.session.count() : 0);
    expect(await target.db.verificationToken.count()).toBe(isMoved ? 1 : 0);
    expect(await readSettings(target.db)).toEqual({
      ...(await readSettings(db)),
      unreviewedBackupAt: isMoved ? null : expect.any(String),
    });
    const stopEmailFilter = { type: "autopay_stopped_email" };
    expect(await target.db.job.count({ where: stopEmailFilter })).toBe(state === "stopped" ? 1 : 0);
  },
);
