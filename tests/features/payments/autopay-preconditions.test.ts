import { expect } from "vitest";
import { placeHold } from "@/lib/features/billing/holds/hold-repository";
import { stopAutopay } from "@/lib/features/billing/plans/stop-autopay";
import { resolveCase } from "@/lib/features/cases/staff-commands";
import { HOUR_MS, MINUTE_MS } from "@/lib/shared/time/units";
import { EMAIL, PHONE } from "../billing/fixtures";
import { test as base } from "./fixtures";

const test = base
  .extend("account", ({ openAccount }) => openAccount({ owes: 450_00, email: EMAIL, phone: PHONE }))
  /** Autopay is on for three payments of 150 from 31 March. Returns a way to run a day's jobs. */
  .extend("runOn", async ({ user, stripe, deliverWebhooks, clock, advanceTime }) => {
    clock.set("2027-03-01T12:00:01Z");
    await user.complete("record_agreement", {
      plan: "3_payments",
      first_payment_date: "2027-03-31",
    });
    stripe.completeCheckout((await user.complete("start_autopay", {})).url);
    await deliverWebhooks();
    return (day) => advanceTime(Date.parse(`2027-${day}T16:00Z`) - clock.now());
  });

test.for(["stop", "hold", "check"])(
  "a %s that comes while Stripe prepares the charge prevents it",
  async (cause, { runOn, stripe, db, staff, clock, account, post }) => {
    await runOn("03-21");
    stripe.injectFault(/^POST payment_intents$/, async () => {
      const context = { db, actor: staff, now: clock.now() };
      if (cause === "stop") await stopAutopay(context, account.id, "customer_request");
      if (cause === "hold")
        await placeHold(context, { accountId: account.id, kind: "bankruptcy", reason: "Filed" });
      if (cause === "check") await post(account, "payment", 450_00);
    });
    await runOn("03-31");
    expect(stripe.listObjects("payment_intent")).toMatchObject([{ status: "canceled" }]);
  },
);

test("a charge whose notice was not delivered is announced again", async ({
  runOn,
  stripe,
  outbox,
}) => {
  const { send } = outbox;
  outbox.send = () => Promise.reject(new Error("The mail server is down."));
  await runOn("03-21");
  await runOn("03-31");
  expect(stripe.getNetAmount()).toBe(0);
  outbox.send = send;
  await runOn("04-01");
  expect(
    outbox.findByHeading("Your next payment").map(({ paragraphs }) => paragraphs[0]),
  ).toContainEqual(expect.stringContaining("April 10"));
  await runOn("04-10");
  expect(stripe.getNetAmount()).toBe(150_00);
});

test.for([
  ["was made", { fault: "lost_reply", intents: 1, paid: 150_00 }],
  ["was not made", { fault: "500_before", intents: 2, paid: 150_00 }],
  ["was declined as stolen", { fault: "lost_reply", decline: "stolen_card", intents: 1, paid: 0 }],
])(
  "a charge that staff deny, and that %s, waits for Stripe's confirmation",
  async (
    [, { fault, decline, intents, paid }],
    { runOn, stripe, app, db, staff, advanceTime, getBalance },
  ) => {
    await runOn("03-21");
    stripe.getDecline = () => decline && { code: "card_declined", decline_code: decline };
    stripe.injectFault(/confirm$/, fault);
    const endOutage = stripe.injectFault(/^GET/, "500_before", Infinity);
    await runOn("03-31");
    const { id, version } = await db.case.findFirstOrThrow();
    await resolveCase(app, staff, id, { outcome: "did_not_happen", note: "No", version });
    for (const ms of [MINUTE_MS, MINUTE_MS, HOUR_MS, HOUR_MS]) await advanceTime(ms);
    await runOn("04-01");
    expect(stripe.listObjects("payment_intent")).toHaveLength(1);
    endOutage();
    for (const day of ["04-02", "04-03"]) await runOn(day);
    expect(stripe.listObjects("payment_intent")).toHaveLength(intents);
    expect([stripe.getNetAmount(), await getBalance()]).toEqual([paid, 450_00 - paid]);
  },
);

test("a revoked key is one case for staff, fails no job, and delays autopay until it is replaced", async ({
  runOn,
  stripe,
  db,
  staff,
  outbox,
}) => {
  await runOn("03-21");
  const replaceKey = stripe.injectFault(/./, "revoked_key", Infinity);
  for (const day of ["03-31", "04-01", "04-02"]) await runOn(day);
  expect(await db.case.findMany()).toMatchObject([
    { state: "open", cause: expect.stringContaining("STRIPE_SECRET_KEY") },
  ]);
  expect(
    outbox.findByHeading("A case needs a person").filter(({ to }) => to === staff.email),
  ).toHaveLength(1);
  expect(await db.job.count({ where: { lastError: { not: null } } })).toBe(0);
  replaceKey();
  await runOn("04-03");
  expect(stripe.getNetAmount()).toBe(150_00);
});

test("a plan that reopens does not bring its autopay back", async ({
  runOn,
  stripe,
  db,
  account,
  post,
}) => {
  await runOn("03-02");
  await post(account, "payment", 450_00);
  await runOn("03-05");
  await post(account, "refund", 450_00);
  await runOn("03-21");
  await runOn("03-31");
  expect((await db.paymentPlan.findFirst()).status).toBe("live");
  expect([(await db.autopay.findFirst()).state, stripe.getNetAmount()]).toEqual(["stopped", 0]);
});
