import { randomInt } from "node:crypto";
import { test as base } from "./fixtures";

/**
 * `providerId` is the id and the name of a provider who works from 9:00 to 12:00 on every day, and
 * of their only service (30 minutes, $40). A test that books them takes no other test's slot.
 */
export const test = base.extend<{ providerId: string }>({
  async providerId({ db }, use) {
    const id = `Desk${randomInt(1e6)}`;
    const hours = [1, 2, 3, 4, 5, 6, 7].map((weekday) => ({
      weekday,
      startMinute: 540,
      endMinute: 720,
    }));
    await db.query(`INSERT INTO "Provider" (id, name, "weeklyHours") VALUES ($1, $1, $2)`, [
      id,
      JSON.stringify(hours),
    ]);
    await db.query(
      `INSERT INTO "Service" (id, name, "durationMinutes", "stepMinutes", "priceMinor", "noticeMinutes", "horizonDays", "changeCutoffMinutes")
       VALUES ($1, $1, 30, 30, 4000, 0, 30, 0)`,
      [id],
    );
    await db.query(`INSERT INTO "_ProviderToService" VALUES ($1, $1)`, [id]);
    await use(id);
    await db.query(`UPDATE "Service" SET "archivedAt" = now() WHERE id = $1`, [id]);
    await db.query(`UPDATE "Provider" SET "archivedAt" = now() WHERE id = $1`, [id]);
  },
});
