import { expect } from "vitest";
import { runDailyOutreach } from "@/lib/features/outreach/daily-outreach";
import { resumeOutreach } from "@/lib/features/outreach/update-outreach-settings";
import { invalidateStaleState } from "@/lib/platform/db/backup/invalidate-stale-state";
import { withConnection } from "@/lib/platform/db/with-connection";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { test } from "./fixtures";

const BACKUP_AT = "2027-02-28T00:00:00.000Z";

const markRestored = (url: string, createdAt = BACKUP_AT) =>
  withConnection(url, "restore", (client) => invalidateStaleState(client, createdAt));

test("a reminder that was queued in the backup waits until the owner resumes outreach", async ({
  db,
  database,
  clock,
  staff,
  openOverdueAccount,
  updateSettings,
  runJobsOn,
  smtp,
  listOutcomes,
}) => {
  await openOverdueAccount();
  await updateSettings({ sendsReminders: true });
  clock.set("2027-03-01T16:00Z");
  await runDailyOutreach({ db, clock: clock.now, channels: ["email"] });
  expect(await db.job.count({ where: { type: "overdue_mail" } })).toBe(1);

  await markRestored(database.url);
  await runJobsOn("2027-03-01");
  await runJobsOn("2027-03-02");
  expect([await listOutcomes(), smtp.messages]).toEqual([[], []]);

  await resumeOutreach({ db, actor: staff, now: clock.now() });
  await runJobsOn("2027-03-02", "19:00");
  expect(await listOutcomes()).toEqual(["sent"]);
});

test("a late plan is not broken during the pause", async ({
  db,
  database,
  clock,
  staff,
  plan,
  runJobsOn,
}) => {
  await markRestored(database.url);
  await runJobsOn("2027-03-20");
  expect(await plan.status()).toBe("live");
  await resumeOutreach({ db, actor: staff, now: clock.now() });
  await runJobsOn("2027-03-20", "19:00");
  expect(await plan.status()).toBe("broken");
});

test("a second restore keeps the date of the first unreviewed backup", async ({ db, database }) => {
  await markRestored(database.url);
  await markRestored(database.url, "2027-03-05T00:00:00.000Z");
  expect((await readSettings(db)).unreviewedBackupAt).toBe(BACKUP_AT);
});
