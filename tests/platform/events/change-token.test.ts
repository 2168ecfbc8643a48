import { expect } from "vitest";
import { checkForChanges, getChangeToken } from "@/lib/platform/events/change-token";
import { DAY_MS, MINUTE_MS, SECOND_MS } from "@/lib/shared/time/units";
import { isPostgresServer } from "@/tests/support/database";
import { test } from "@/tests/support/fixtures";

function insertEvent(db, at: number) {
  const data = {
    at: new Date(at),
    actor: "system:duebook",
    type: "a.b",
    subject: "s",
    payload: {},
  };
  return db.domainEvent.create({ data });
}

test("each event is reported once, in any order of time, as the window advances", async ({
  db,
  clock,
}) => {
  let token = await getChangeToken({ db, now: clock.now() });
  let advanceCount = 0;
  for (let pollIndex = 0; pollIndex < 90; pollIndex += 1) {
    clock.advance(20 * SECOND_MS);
    const hasEvent = pollIndex % 3 === 0 || pollIndex % 7 === 0;
    if (hasEvent) await insertEvent(db, clock.now() - (pollIndex % 10) * MINUTE_MS);
    const check = await checkForChanges({ db, now: clock.now() }, token);
    expect(check.hasChanged, `poll ${pollIndex}`).toBe(hasEvent);
    advanceCount += Number(check.hasWindowAdvanced);
    token = check.token;
  }
  expect(advanceCount).toBe(60);
});

test("a context keeps its first token, so a change during a render is reported", async ({
  db,
  clock,
}) => {
  const context = { db, now: clock.now() };
  await getChangeToken(context);
  await insertEvent(db, context.now);
  expect(await checkForChanges(context, await getChangeToken(context))).toMatchObject({
    hasChanged: true,
  });
});

test("an expired token is reported as one change", async ({ db, clock }) => {
  const token = await getChangeToken({ db, now: clock.now() - DAY_MS });
  const check = await checkForChanges({ db, now: clock.now() }, token);
  expect(check.hasChanged).toBe(true);
  expect((await checkForChanges({ db, now: clock.now() }, check.token)).hasChanged).toBe(false);
});

test.runIf(isPostgresServer)(
  "an older event that commits last is reported",
  async ({ db, clock }) => {
    const now = clock.now();
    const token = await db.$transaction(async (transaction) => {
      await insertEvent(transaction, now - SECOND_MS);
      await insertEvent(db, now);
      return getChangeToken({ db, now });
    });
    expect((await checkForChanges({ db, now }, token)).hasChanged).toBe(true);
  },
);
