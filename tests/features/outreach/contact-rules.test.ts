import { expect, vi } from "vitest";
import { applyContactRules } from "@/lib/features/outreach/delivery/authorize-outreach";
import { createOverdueReminder } from "@/lib/features/outreach/delivery/reminder-email";
import { describeAttemptReason } from "@/lib/features/outreach/describe-attempt";
import { describeEncodedStep } from "@/lib/features/outreach/reminder-step";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import { authorizeNotification } from "@/lib/platform/notifications/policy";
import { deliverNotification } from "@/lib/platform/notifications/send-notification";
import { test as base } from "./fixtures";

/** An account for which both an email and a call are due and allowed. */
const test = base.extend("due", async ({ db, openOverdueAccount, updateSettings }) => {
  const { id } = await openOverdueAccount();
  await updateSettings({ sendsReminders: true, placesCalls: true });
  const context = { db, actor: SYSTEM_ACTOR, now: Date.parse("2027-03-01T16:00Z") };
  return { context, params: { accountId: id } };
});

test("an unknown channel is denied in every category", async ({ due, listOutcomes }) => {
  const { context, params } = due;
  const contactRules = vi.fn(applyContactRules);
  for (const category of ["sign_in", "transactional", "appointment_reminder", "collections"]) {
    const request = { category, channel: "sms", params };
    expect(await authorizeNotification(context, request, contactRules)).toBeNull();
    expect(await applyContactRules(context, request)).toBeNull();
  }
  expect(contactRules).not.toHaveBeenCalled();
  expect(await listOutcomes()).toEqual([]);
  for (const channel of ["email", "call"]) {
    const request = { category: "collections", channel, params };
    expect(await authorizeNotification(context, request, contactRules)).toMatchObject({ channel });
  }
});

test("a reminder is delivered only through the contact rules", async ({ app, db, due, smtp }) => {
  const { mailer, secret } = app;
  const deliverReminder = (contactRules) =>
    deliverNotification(
      due.context,
      { mailer, contactRules },
      createOverdueReminder(secret),
      due.params,
    );
  await deliverReminder(undefined);
  expect([smtp.messages, await db.outreachAttempt.count()]).toEqual([[], 0]);

  await deliverReminder(applyContactRules);
  expect(smtp.messages).toHaveLength(1);
  const { about } = await db.outreachAttempt.findFirstOrThrow();
  expect(about).toMatch(/^overdue:2027-01-20:\d+$/);
  expect(describeEncodedStep(about)).toMatch(/^Balance due Jan.* reminder for \d+ days after$/);
});

test("codes are rendered, and text from version 0.1.0 is shown unchanged", () => {
  expect(describeEncodedStep("installment:2027-03-05:-3")).toMatch(/^Installment .*3 days before$/);
  const label = "Balance due Jan 20, 2027: reminder for 3 days after";
  expect(describeEncodedStep(label)).toBe(label);
  expect(describeAttemptReason({ reason: "hold" })).toBe("The account is on hold");
  for (const reason of ["dialer_http_429", "jambonz answered 429"])
    expect(describeAttemptReason({ reason })).toBe("jambonz answered 429");
});
