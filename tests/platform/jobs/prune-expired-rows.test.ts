import { expect } from "vitest";
import { PRUNE_BATCH_SIZE, pruneExpiredRows } from "@/lib/platform/jobs/prune-expired-rows";
import { runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { DAY_MS, HOUR_MS } from "@/lib/shared/time/units";
import { bookCheckup } from "@/tests/features/booking/fixtures";
import { test } from "@/tests/support/fixtures";
import { readDatabaseContents } from "../db/read-database-contents";
import { seedAllTables } from "../db/seed-all-tables";

test("expired sessions and jobs are deleted, and the journal and audit log are retained", async ({
  app,
  customer,
  clock,
  db,
}) => {
  const counts = () =>
    Promise.all(
      [db.runtimeSession, db.job, db.execution, db.domainEvent].map((table) => table.count()),
    );
  await bookCheckup(await customer("Jordan Lee"));
  clock.advance(HOUR_MS);
  await runDueJobs(app.jobs);
  expect(await counts()).toEqual([1, 1, 1, 1]);

  clock.advance(31 * DAY_MS);
  await runDueJobs(app.jobs);
  expect(await counts()).toEqual([0, 0, 1, 1]);
});

test("after a year, only tables with a retention period have changed", async ({
  db,
  database,
  clock,
}) => {
  await seedAllTables(db, clock);
  const before = await readDatabaseContents(database.url);
  await pruneExpiredRows(db, clock.now());
  expect(await readDatabaseContents(database.url)).toEqual(before);

  await pruneExpiredRows(db, clock.now() + 365 * DAY_MS);
  const after = await readDatabaseContents(database.url);
  expect(Object.keys(before).filter((table) => `${before[table]}` !== `${after[table]}`)).toEqual([
    "Call",
    "ChatMessage",
    "Job",
    "RateLimit",
    "RuntimeSession",
    "Session",
    "SessionEvent",
    "VerificationToken",
  ]);
});

test("a transcript lasts 90 days, or while an open case or a live plan references it", async ({
  db,
  clock,
}) => {
  await seedAllTables(db, clock);
  const [at, result] = [
    new Date(clock.now()),
    { goal_reached: true, transcript: [{ text: "Hello" }] },
  ];
  const caseSessionId = (await db.execution.findFirstOrThrow({ where: { state: "unknown" } }))
    .sessionId;
  const planSessionId = (await db.paymentPlan.findFirstOrThrow()).evidence.sessionId;
  const ids = ["plain", caseSessionId, planSessionId];
  for (const id of ids) {
    await db.call.create({ data: { id, channel: "phone", startedAt: at, result } });
    await db.sessionEvent.create({ data: { sessionId: id, at, kind: "tool", name: "", text: "" } });
  }
  async function countRetainedAfter(ms) {
    await pruneExpiredRows(db, clock.now() + ms);
    return Promise.all(
      ids.map(async (id) => {
        const { transcript } = (await db.call.findUniqueOrThrow({ where: { id } })).result;
        return (
          transcript.length + (await db.sessionEvent.count({ where: { sessionId: id, name: "" } }))
        );
      }),
    );
  }

  expect(await countRetainedAfter(90 * DAY_MS)).toEqual([2, 2, 2]);
  expect(await countRetainedAfter(90 * DAY_MS + 1)).toEqual([0, 2, 2]);
  await db.case.updateMany({ data: { state: "happened" } });
  expect(await countRetainedAfter(91 * DAY_MS)).toEqual([0, 0, 2]);
  await db.paymentPlan.updateMany({ data: { status: "completed" } });
  expect(await countRetainedAfter(91 * DAY_MS)).toEqual([0, 0, 0]);
  expect((await db.call.findUnique({ where: { id: "plain" } })).result.goal_reached).toBe(true);
});

test("a backlog is deleted in batches", async ({ db, clock }) => {
  await db.$executeRaw`INSERT INTO "RateLimit"
    SELECT n, 1, '2020-01-01' FROM generate_series(0, ${2 * PRUNE_BATCH_SIZE}::int) n`;
  const counts = [];
  const countingDb = {
    async $executeRaw(...statement) {
      counts.push(await db.$executeRaw(...statement));
      return counts.at(-1);
    },
  };
  await pruneExpiredRows(countingDb, clock.now());
  expect(counts.filter(Boolean)).toEqual([PRUNE_BATCH_SIZE, PRUNE_BATCH_SIZE, 1]);
});
