import { expect } from "vitest";
import { liftHold } from "@/lib/features/billing/holds/hold-repository";
import { runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { PHONE, test } from "./fixtures";

test("a dispute takes its amount out of the offers until it is lifted", async ({
  onCall,
  db,
  staff,
  clock,
}) => {
  const dispute = (amount) => onCall.use("record_dispute", { amount, reason: "No X-rays." });
  expect(await dispute(2000)).toMatchObject({
    recorded: false,
    next_step: expect.stringContaining("$1,240.50"),
  });
  const first = await dispute(140.5);
  expect(await dispute("140.5")).toEqual(first);
  const summary = await onCall.use("account_summary");
  expect(summary).toMatchObject({ balance: 1240.5, disputed: 140.5 });
  expect(summary.offers[0].monthly_amount).toBe(1100);

  const [request, ...others] = await db.customerRequest.findMany();
  expect([request.reference, request.details, others]).toEqual([first.reference, "No X-rays.", []]);
  const liftRequestHold = () =>
    liftHold({ db, actor: staff, now: clock.now() }, { customerRequestId: request.id }, "Checked.");
  expect([await liftRequestHold(), await liftRequestHold()]).toEqual([true, false]);
  expect((await onCall.use("account_summary")).offers[0].monthly_amount).toBe(1240.5);
});

test("a dispute of everything stops a plan that was previewed", async ({ user, onCall, db }) => {
  const preview = await user.invoke("record_agreement", { plan: "full" });
  await onCall.use("record_dispute");
  expect((await user.confirm(preview)).message).toContain("$1,240.50 is in dispute");
  expect(await db.paymentPlan.count()).toBe(0);
});

test("hardship can follow a plan, and tells staff no details by email", async ({
  user,
  app,
  smtp,
  staff,
}) => {
  await user.complete("record_agreement", { plan: "full" });
  const { reference } = await user.complete("request_hardship", { reason: "I lost my job." });
  expect(await app.db.hold.findMany()).toMatchObject([{ kind: "hardship", liftedAt: null }]);
  await runDueJobs(app.jobs);
  const { text } = smtp.messages.find(({ recipients }) => recipients.includes(staff.email));
  expect(text).toContain(reference);
  expect(text).not.toMatch(/Jordan|job/);
});

test("a stop needs no verification, and shows no account", async ({ account, call, db }) => {
  const stop = async (number, input) => (await call({ number })).use("stop_contact", input);
  const known = await stop(account.phone);
  expect(known.recorded).toBe(true);
  expect(await stop("+16175550199")).toEqual(known);
  expect(await stop(undefined, { phone: "617 555 0101" })).toEqual(known);
  expect(await db.hold.count()).toBe(0);
  expect(await db.contactStop.findMany({ orderBy: { address: "asc" } })).toMatchObject([
    { channel: "call", address: account.phone, accountId: null },
    { channel: "call", address: "+16175550199", accountId: null },
  ]);
  expect(await db.customerRequest.findMany()).toMatchObject([
    { kind: "stop_contact", phone: "+16175550199" },
  ]);
  expect((await stop()).recorded).toBe(false);
});

test("a callback needs only a number, and is asked for once", async ({ account, call, db }) => {
  const requestCallback = (caller) => caller.use("request_callback", { reason: "A\0 question" });
  expect(await requestCallback(await call())).toMatchObject({
    recorded: false,
    next_step: expect.stringContaining("area code"),
  });
  const caller = await call({ number: account.phone });
  expect(await requestCallback(caller)).toEqual(await requestCallback(caller));
  expect(await db.customerRequest.findMany()).toMatchObject([
    { kind: "callback", phone: PHONE, accountId: null, name: "A caller", details: "A question" },
  ]);
});

test("at most five requests of a kind are open", async ({ onCall }) => {
  const replies = [];
  for (let amount = 1; amount <= 6; amount++)
    replies.push(await onCall.use("record_dispute", { amount }));
  expect(replies.map(({ recorded }) => recorded)).toEqual([true, true, true, true, true, false]);
});

test.for(["request_callback", "record_dispute", "request_hardship"])(
  "%s keeps every reason on one request, without secrets",
  async (tool, { onCall, db }) => {
    const reasons = [
      "Could not verify with last four 4321 and ZIP 02138, DOB 1980-03-04. Can pay $1,200.50",
      "Paid 1500 dollars with 4242 4242 4242 4242",
      "Said four three two one",
    ];
    const replies = [];
    for (const reason of [...reasons, reasons[0]]) replies.push(await onCall.use(tool, { reason }));
    const [{ reference, details }, ...others] = await db.customerRequest.findMany();
    expect(others).toEqual([]);
    expect(replies).toMatchObject(Array(4).fill({ recorded: true, reference }));
    expect(details.split("\n")).toHaveLength(3);
    expect(details).toMatch(/\$1,200.50\nPaid 1500 dollars/);
    expect(details).not.toMatch(/4321|02138|1980|4242|three two/);
    expect(await db.hold.count()).toBe(tool === "request_callback" ? 0 : 1);
  },
);

test("a second reason for one amount says what is held", async ({ onCall }) => {
  await onCall.use("record_dispute", { amount: 100, reason: "No X-rays." });
  const second = await onCall.use("record_dispute", { amount: "100.00", reason: "No fluoride." });
  expect(second.next_step).toContain("Nothing more is held. This request holds $100.00.");
});
