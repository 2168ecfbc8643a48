import { expect } from "vitest";
import { seedSampleBusiness } from "@/lib/demo/seed/seed-business";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/shared/time/units";
import { createTestMailer, PORTAL_URL } from "@/tests/support/fixtures";
import { createTestUser } from "@/tests/support/sign-up";
import { test as base } from "./fixtures";

const test = base.extend("harness", async ({ setupShop, db, smtp }) => {
  await seedSampleBusiness(db);
  await db.user.deleteMany({ where: { role: { not: "customer" } } });
  return setupShop({ canLookUp: true }, createTestMailer(smtp.url));
});

const listRecipients = ({ messages }) => messages.flatMap(({ recipients }) => recipients).sort();

test("the customer is emailed once when their case settles", async ({ harness, smtp }) => {
  await harness.deliver("reply_lost");
  await harness.advanceAndRunJobs(MINUTE_MS);
  await harness.advanceAndRunJobs(DAY_MS);
  expect(listRecipients(smtp)).toEqual([harness.user.actor.email]);
  const [{ text }] = smtp.messages;
  expect(text).toContain("went through");
  expect(text).toContain(`${PORTAL_URL}/checks/${(await harness.getLatestCase()).reference}`);
});

test("a delayed email for a superseded state is not sent", async ({ harness, smtp }) => {
  await harness.deliver("request_lost");
  await harness.resolve("happened");
  await harness.reopen();
  await harness.resolve("did_not_happen");
  await harness.advanceAndRunJobs();
  expect(smtp.messages).toMatchObject([{ text: expect.stringContaining("nothing was booked") }]);
});

test("all staff are emailed once about a case left open for an hour", async ({
  harness,
  smtp,
  db,
}) => {
  const owner = await createTestUser(db, { role: "owner" });
  await harness.deliver("request_lost");
  await harness.advanceAndRunJobs(HOUR_MS - 1);
  expect(smtp.messages).toEqual([]);

  await harness.advanceAndRunJobs(1);
  await harness.advanceAndRunJobs(DAY_MS);
  const { id, state, urgency } = await harness.getLatestCase();
  expect([state, urgency]).toEqual(["open", "needs_person"]);
  expect(listRecipients(smtp)).toEqual([owner.email, harness.staff.email].sort());
  expect(smtp.messages[0].text).toContain(`${PORTAL_URL}/staff/cases/${id}`);
});

test("evidence against a decision is emailed to the customer and staff immediately", async ({
  harness,
  smtp,
}) => {
  await harness.deliver("reply_lost");
  await harness.resolve("did_not_happen");
  await harness.check();
  await harness.advanceAndRunJobs();
  expect(listRecipients(smtp)).toEqual([harness.user.actor.email, harness.staff.email].sort());
});

test("staff are emailed once each time that a case is left open", async ({ harness, smtp }) => {
  const alerts = () => listRecipients(smtp).filter((to) => to === harness.staff.email).length;
  await harness.deliver("request_lost");
  for (const expected of [1, 2]) {
    await harness.resolve("happened");
    await harness.reopen();
    await harness.advanceAndRunJobs(2 * HOUR_MS);
    expect(alerts()).toBe(expected);
  }
});

test("a queued status email without a state is delivered and recorded", async ({
  harness,
  smtp,
  db,
}) => {
  await harness.deliver("request_lost");
  await harness.resolve("happened");
  const { id: caseId, version } = await harness.getLatestCase();
  await db.job.updateMany({ where: { type: "case_mail" }, data: { payload: { caseId, version } } });
  await harness.advanceAndRunJobs();
  expect(smtp.messages).toMatchObject([{ text: expect.stringContaining("went through") }]);
  expect(await db.caseEvent.count({ where: { code: "email_happened" } })).toBe(1);
});
