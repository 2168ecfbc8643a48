import { renderToStaticMarkup } from "react-dom/server";
import { expect } from "vitest";
import { renderBillingScreen } from "@/app/_components/billing/billing-screen";
import { renderPaymentPlanScreen } from "@/app/_components/billing/payment-plan-screen";
import { liftHold, placeHold } from "@/lib/features/billing/holds/hold-repository";
import { resolveCase } from "@/lib/features/cases/staff-commands";
import { ImportOptions } from "@/lib/features/imports/import-options";
import { runImport } from "@/lib/features/imports/run-import";
import { PermanentJobError } from "@/lib/platform/jobs/job";
import { addDays } from "@/lib/shared/time/calendar-date";
import { EMAIL, PHONE } from "../billing/fixtures";
import { test as base } from "./fixtures";

const NOTICE_HEADING = "Your next payment";
const PAUSED_HEADING = "Autopay is paused";

const test = base
  .extend("account", ({ openAccount }) => openAccount({ owes: 450_00, email: EMAIL, phone: PHONE }))
  /** Three payments of 150 from 31 March. */
  .extend("plan", ({ user, clock }) => {
    clock.set("2027-03-01T12:00:01Z");
    return user.complete("record_agreement", {
      plan: "3_payments",
      first_payment_date: "2027-03-31",
    });
  })
  .extend("startAutopay", ({ plan, user, stripe, deliverWebhooks }) => async () => {
    expect(plan.reference).toBeDefined();
    stripe.completeCheckout((await user.complete("start_autopay", {})).url);
    await deliverWebhooks();
  })
  /** Runs the jobs of each given day of 2027, at noon in New York. */
  .extend("runOn", ({ clock, advanceTime }) => async (...days) => {
    for (const day of days) await advanceTime(Date.parse(`2027-${day}T16:00Z`) - clock.now());
  })
  /** Returns a function that lifts the hold. */
  .extend("hold", ({ db, staff, clock, account }) => async (kind) => {
    const getContext = () => ({ db, actor: staff, now: clock.now() });
    await placeHold(getContext(), { accountId: account.id, kind, reason: "Asked" });
    const { id } = await db.hold.findFirstOrThrow({ where: { kind, liftedAt: null } });
    return () => liftHold(getContext(), { id }, "Over");
  })
  .extend(
    "getPlanStatus",
    ({ db }) =>
      async () =>
        (await db.paymentPlan.findFirst()).status,
  )
  .extend("renderBilling", ({ app, db, clock, user }) => async () => {
    await user.verify();
    const pageContext = { app, context: { db, actor: user.actor, now: clock.now() } };
    const { lead, content } = await renderBillingScreen(
      pageContext,
      await app.runtime.view(user.actor),
      null,
    );
    return renderToStaticMarkup(lead) + renderToStaticMarkup(content);
  });

test("a stranger who stops contact to a number changes nothing on its account", async ({
  startAutopay,
  signIn,
  runOn,
  stripe,
  db,
}) => {
  await startAutopay();
  await runOn("03-21");
  const readAccount = () =>
    db.account.findFirst({ include: { holds: true, autopay: true, paymentPlans: true } });
  const before = await readAccount();
  await (await signIn("stranger@example.com")).complete("stop_contact", { phone: PHONE });
  expect(await readAccount()).toEqual(before);
  await runOn("03-31");
  expect(stripe.getNetAmount()).toBe(150_00);
});

test("autopay runs for a customer who has stopped contact", async ({
  startAutopay,
  user,
  hold,
  runOn,
  stripe,
  renderBilling,
}) => {
  await user.complete("stop_contact", {});
  await hold("stop_contact");
  await startAutopay();
  expect(await renderBilling()).toContain("$150.00 on Wednesday, March 31");
  await runOn("03-21", "03-31");
  expect(stripe.getNetAmount()).toBe(150_00);
});

test.for([
  ["dispute", 1],
  ["hardship", 1],
  ["attorney", 0],
  ["import_review", 0],
])(
  "a hold of kind %s between two runs pauses autopay, which resumes with 10 days' notice",
  async ([kind, emailCount], { startAutopay, hold, runOn, stripe, outbox, renderBilling }) => {
    await startAutopay();
    await runOn("03-21");
    const lift = await hold(kind);
    await runOn("03-29");
    expect(outbox.findByHeading(PAUSED_HEADING)).toHaveLength(emailCount);
    expect(await renderBilling()).toContain("Paused while the account is on hold");
    await lift();
    expect(await renderBilling()).toContain("$150.00 on Thursday, April 8");
    await runOn("03-29", "03-31", "04-07");
    expect(stripe.getNetAmount()).toBe(0);
    expect(outbox.findByHeading(NOTICE_HEADING).at(-1).paragraphs[0]).toContain("April 8");
    await runOn("04-08");
    expect(stripe.getNetAmount()).toBe(150_00);
  },
);

test("a second hold sends no second email, and autopay waits for both", async ({
  startAutopay,
  hold,
  runOn,
  outbox,
}) => {
  await startAutopay();
  const liftDispute = await hold("dispute");
  await hold("hardship");
  await liftDispute();
  await runOn("03-21", "03-31");
  expect([
    outbox.findByHeading(PAUSED_HEADING).length,
    outbox.findByHeading(NOTICE_HEADING).length,
  ]).toEqual([1, 0]);
});

test("autopay that is turned on during a hold says that it is paused", async ({
  startAutopay,
  hold,
  outbox,
}) => {
  await hold("hardship");
  await startAutopay();
  expect(outbox.findByHeading("Autopay is on")).toEqual([]);
  expect(outbox.findByHeading("Autopay is set up, and paused")).toHaveLength(1);
});

test("autopay catches up after a long hold without breaking the plan", async ({
  startAutopay,
  hold,
  runOn,
  stripe,
  getPlanStatus,
}) => {
  await startAutopay();
  const lift = await hold("hardship");
  await runOn("05-05");
  await lift();
  for (let offset = 0; offset <= 13; offset++) await runOn(addDays("2027-05-05", offset).slice(5));
  expect([stripe.getNetAmount(), await getPlanStatus()]).toEqual([300_00, "live"]);
});

test("a bankruptcy ends autopay, and the page asks for no payment", async ({
  startAutopay,
  hold,
  runOn,
  user,
  db,
  stripe,
  renderBilling,
}) => {
  await startAutopay();
  await runOn("03-21");
  expect(await renderBilling()).toContain("Pay now");
  const lift = await hold("bankruptcy");
  const html = await renderBilling();
  expect(html).toMatch(/not asking you to pay.*call/);
  expect(html).not.toMatch(/Pay now|Turn on autopay|Payment plans/);
  expect((await user.invoke("start_autopay", {})).status).toBe("error");
  await lift();
  await runOn("03-31", "04-10");
  expect([(await db.autopay.findFirst()).state, stripe.getNetAmount()]).toEqual(["stopped", 0]);
});

test("a hold in an imported file has the same effect", async ({
  startAutopay,
  db,
  staff,
  clock,
  account,
}) => {
  await startAutopay();
  const bytes = Buffer.from(
    `Account,Name,ZIP,Balance,Holds\n${account.number},Jordan Lee,02139,450,bankruptcy`,
  );
  const context = { db, actor: staff, now: clock.now() };
  await runImport(context, { kind: "accounts", bytes, options: ImportOptions.parse({}) });
  expect((await db.autopay.findFirst()).state).toBe("stopped");
});

test.for(["dispute", "hardship", "attorney", "bankruptcy", "import_review"])(
  "the grace period restarts when a hold of kind %s is lifted",
  async (kind, { plan, hold, runOn, getPlanStatus }) => {
    expect(plan.reference).toBeDefined();
    const lift = await hold(kind);
    await runOn("04-20");
    await lift();
    await runOn("04-21", "04-30");
    expect(await getPlanStatus()).toBe("live");
    await runOn("05-01");
    expect(await getPlanStatus()).toBe("broken");
  },
);

test("a plan's deadlines go on while contact is stopped", async ({
  plan,
  user,
  hold,
  runOn,
  getPlanStatus,
}) => {
  expect(plan.reference).toBeDefined();
  await user.complete("stop_contact", {});
  await hold("stop_contact");
  await runOn("04-11");
  expect(await getPlanStatus()).toBe("broken");
});

test.for([
  ["queued", 0],
  ["done", 150_00],
])(
  "a notice that the previous release left as a %s letter job allows a charge of %d",
  async ([state, expectedMinor], { startAutopay, runOn, outbox, db, stripe }) => {
    await startAutopay();
    outbox.send = () => Promise.reject(new Error("The mail server is down."));
    await runOn("03-21");
    const payload = {
      code: "autopay_notice",
      to: EMAIL,
      subject: "S",
      heading: "H",
      paragraphs: [],
    };
    const where = { type: "autopay_notice" };
    const { count } = await db.job.updateMany({ where, data: { type: "letter", state, payload } });
    await runOn("03-31");
    expect([count, stripe.getNetAmount()]).toEqual([1, expectedMinor]);
  },
);

test("a permanently rejected notice stops autopay and notifies staff, and the plan can break", async ({
  startAutopay,
  runOn,
  outbox,
  db,
  stripe,
  staff,
  getPlanStatus,
}) => {
  await startAutopay();
  const { send } = outbox;
  outbox.send = (email) =>
    email.to === EMAIL
      ? Promise.reject(new PermanentJobError("550 5.1.1 No such user"))
      : send(email);
  await runOn("03-21", "03-31", "04-10", "04-11");
  expect([
    (await db.autopay.findFirst()).state,
    stripe.getNetAmount(),
    await getPlanStatus(),
  ]).toEqual(["stopped", 0, "broken"]);
  const staffEmails = outbox.findByHeading("An autopay notice could not be delivered");
  expect(staffEmails.filter(({ to }) => to === staff.email)).toHaveLength(1);
});

test("the plan's copy has no prompt to pay during a bankruptcy", async ({
  plan,
  hold,
  app,
  db,
  user,
}) => {
  const pageContext = { app, context: { db, now: app.clock() }, business: { timeZone: "UTC" } };
  const renderCopy = async () =>
    renderToStaticMarkup(
      (
        await renderPaymentPlanScreen(
          pageContext,
          await app.runtime.view(user.actor),
          plan.reference,
        )
      ).content,
    );
  expect(await renderCopy()).toContain("Make a payment");
  await hold("bankruptcy");
  expect(await renderCopy()).not.toContain("Make a payment");
});

test.for(["dispute", "hardship", "attorney", "import_review", "stop_contact"])(
  "paying is allowed during a hold of kind %s",
  async (kind, { hold, completePayment, stripe, renderBilling }) => {
    await hold(kind);
    expect(await renderBilling()).toContain("Amount to pay now");
    await completePayment({ amount: 20 });
    expect(stripe.getNetAmount()).toBe(20_00);
  },
);

test("an unknown payment shows autopay as waiting, and restarts the grace period when it is settled", async ({
  startAutopay,
  runOn,
  stripe,
  app,
  db,
  staff,
  user,
  renderBilling,
  getPlanStatus,
}) => {
  await startAutopay();
  await runOn("03-21");
  stripe.injectFault(/confirm$/, "500_before");
  stripe.injectFault(/^GET/, "500_before", Infinity);
  await runOn("03-31");
  expect(await renderBilling()).toContain("Waiting until we know");
  await user.complete("stop_autopay", {});
  await runOn("04-20");
  const { id, version } = await db.case.findFirstOrThrow({ where: { kind: "unknown_write" } });
  await resolveCase(app, staff, id, { outcome: "did_not_happen", note: "No", version });
  await runOn("04-21", "04-30");
  expect(await getPlanStatus()).toBe("live");
  await runOn("05-01");
  expect(await getPlanStatus()).toBe("broken");
});
