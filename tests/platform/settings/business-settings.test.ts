import { expect } from "vitest";
import { readSettings, saveSettings } from "@/lib/platform/settings/business-settings";
import { test } from "@/tests/support/fixtures";

test.for(["PST", "US/Pacific-New", "Nowhere"])(
  "%s is refused as a time zone, since no free time could be worked out in it",
  async (timeZone, { database: { db } }) => {
    await saveSettings(db, { timeZone: "Asia/Kolkata" });
    await expect(saveSettings(db, { timeZone })).rejects.toThrow("Choose a time zone");
    expect((await readSettings(db)).timeZone).toBe("Asia/Kolkata");
  },
);
