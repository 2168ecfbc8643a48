import { expect } from "vitest";
import { updateOutreachSettings } from "@/lib/features/outreach/update-outreach-settings";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { calculateSettingsVersion } from "@/lib/platform/settings/update-settings";
import { test } from "./fixtures";

test("a stale sequence form is rejected, and saves with the current version", async ({
  db,
  staff,
  clock,
}) => {
  const context = { db, actor: staff, now: clock.now() };
  const readVersion = async () => calculateSettingsVersion(await readSettings(db), "sequence");
  const staleVersion = await readVersion();
  expect((await updateOutreachSettings(context, { graceDays: 21 }, staleVersion)).ok).toBe(true);

  const conflict = await updateOutreachSettings(context, { graceDays: 2 }, staleVersion);
  expect(conflict.error.code).toBe("RECORD_CHANGED");
  expect((await readSettings(db)).graceDays).toBe(21);

  await updateOutreachSettings(context, { graceDays: 2 }, await readVersion());
  expect((await readSettings(db)).graceDays).toBe(2);
});
