import { expect } from "vitest";
import { runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { test } from "./fixtures";

const BOOKING = { service: "Check-up", date: "2027-03-03", name: "Ada Byron", phone: "6175550177" };

// In `results`, null is a `tool_result` event that was never delivered.
test.for([
  { times: ["10:00"], results: [false], expected: ["10:00"] },
  { times: ["10:00"], results: [true], expected: [] },
  { times: ["03:00"], results: [false], expected: [] },
  { times: ["10:00", "10:00"], results: [false, true], expected: [] },
  { times: ["10:00", "10:00"], results: [false, false], expected: ["10:00"] },
  { times: ["10:00", "11:00"], results: [false, true], expected: ["10:00"] },
  { times: ["10:00", "11:00"], results: [false, null], expected: ["10:00", "11:00"] },
])(
  "bookings at $times with tool results $results, delivered in reverse, open cases for $expected",
  async ({ times, results, expected }, { startCall, app, db, clock }) => {
    const call = startCall();
    const events = [];
    for (const [index, time] of times.entries()) {
      await call.tool("book", { ...BOOKING, time });
      events.push({ ok: results[index], at: clock.now() });
      clock.advance(1000);
    }
    await call.event("call_end", { status: "completed" });
    for (const { ok, at } of events.reverse())
      if (ok !== null) await call.event("tool_result", { name: "book", ok }, at);
    clock.advance(MINUTE_MS);
    await runDueJobs(app.jobs);
    const cases = await db.case.findMany({
      where: { kind: "unheard_write" },
      include: { execution: true },
      orderBy: { execution: { createdAt: "asc" } },
    });
    expect(cases).toMatchObject(expected.map((time) => ({ execution: { preview: { time } } })));
  },
);

test("without call_end, the case opens after the idle timeout, and only once", async ({
  startCall,
  app,
  db,
  clock,
}) => {
  const call = startCall();
  await call.tool("book", { ...BOOKING, time: "10:00" });
  await call.event("tool_result", { name: "book", ok: false });
  for (const [minutes, caseCount] of [
    [2, 0],
    [9, 1],
  ]) {
    clock.advance(minutes * MINUTE_MS);
    await runDueJobs(app.jobs);
    expect(await db.case.count()).toBe(caseCount);
  }
  await call.complete({ tools: [{ name: "book", ok: false }] });
  expect(await db.case.findMany()).toMatchObject([{ customerName: "Ada Byron" }]);
});
