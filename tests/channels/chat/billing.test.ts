import { expect } from "vitest";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { getResultCode } from "@/tests/support/runtime-client";
import { test, VERIFICATION_MESSAGE } from "./fixtures";

const getInstallmentAmounts = ({ confirmation, message }) =>
  confirmation?.preview.schedule.map(({ amount }) => amount) ?? message;

test("no bill is discussed before verification", async ({ openChat }) => {
  const jordan = await openChat();
  for (const message of [
    "what do I owe?",
    "this bill is wrong",
    "I'd like 3 payments",
    "4321 and 99999",
  ]) {
    // Random ids can contain any digits, so they are cleared.
    const reply = { ...(await jordan.say(message)), requestId: "", sessionId: "", meta: {} };
    expect(JSON.stringify(reply)).not.toMatch(/240|413/);
  }
  expect((await jordan.say(VERIFICATION_MESSAGE)).message).toContain("$1,240.50");
});

test.for([
  ["3 payments", [413.5, 413.5, 413.5]],
  ["the second one", [413.5, 413.5, 413.5]],
  ["I'll pay in full", [1240.5]],
  ["I can do $450 a month", [450, 450, 340.5]],
])("%j previews its plan", async ([message, amounts], { openChat }) => {
  const jordan = await openChat();
  expect(
    getInstallmentAmounts(await jordan.sayAll("payment plan", VERIFICATION_MESSAGE, message)),
  ).toEqual(amounts);
});

test("a plan is corrected, and recorded only by its button", async ({ openChat, db }) => {
  const jordan = await openChat();
  const preview = await jordan.sayAll(
    VERIFICATION_MESSAGE,
    "six months",
    "no, 3 payments starting March 15",
    "yes",
  );
  expect(preview.confirmation.preview.schedule[0]).toEqual({
    due_date: "2027-03-15",
    amount: 413.5,
  });
  expect(await db.paymentPlan.count()).toBe(0);
  expect(getResultCode(await jordan.confirm(preview))).toBe("completed");
});

test("an amount that is too low names the one that works", async ({ openChat }) => {
  const jordan = await openChat();
  expect((await jordan.sayAll(VERIFICATION_MESSAGE, "$50 a month")).message).toContain("$206.75");
});

test.for([
  ["I can't afford this", "request_hardship"],
  ["that charge is wrong", "record_dispute"],
])("%j previews %s", async ([message, id], { openChat }) => {
  const jordan = await openChat();
  expect(await jordan.sayAll(VERIFICATION_MESSAGE, message)).toMatchObject({
    status: "needs_confirmation",
    tool: { id },
  });
});

test.for([
  [["4321 02139"]],
  [["my bill", "4321", "02139"]],
  [["my bill", "four three two one, oh two one three nine"]],
  [["my zip is 02139"]],
  [["my card is 4242 4242 4242 4242"]],
  [[VERIFICATION_MESSAGE, "I can't afford it, take 4242-4242-4242-4242"]],
])("%j leaves no secret in the session", async ([messages], { openChat, db }) => {
  const jordan = await openChat();
  await jordan.sayAll(...messages);
  const { history, flow } = (await db.runtimeSession.findFirst()).state;
  expect(JSON.stringify([history, flow?.input])).not.toMatch(/4321|02139|4242|three two/);
  expect(history.some(({ text }) => text.includes("[hidden]"))).toBe(true);
});

test("the balance leaves the history when verification ends", async ({ openChat, clock }) => {
  const jordan = await openChat();
  await jordan.sayAll(VERIFICATION_MESSAGE, "thanks");
  expect((await jordan.history()).join()).toContain("1,240.50");
  clock.advance(20 * MINUTE_MS);
  await jordan.say("hello");
  clock.advance(20 * MINUTE_MS);
  expect((await jordan.history()).join()).not.toContain("1,240.50");
});

test("history keeps the newest twenty messages", async ({ openChat }) => {
  const jordan = await openChat();
  await jordan.sayAll(...Array(15).fill("thanks"), "hello");
  const history = await jordan.history();
  expect([history.length, history.at(-1)]).toEqual([20, "hello"]);
});

test.for([
  [["6 payments", "make it 3"], 3],
  [["6 payments", "3"], 3],
  [["3 payments", "I can't afford 3 payments, can I do 6?"], 6],
  [["I can't afford 3 payments, can I do 6?"], 6],
  [["$450"], 3],
  [["this is wrong, I dispute it", "I don't want to dispute it, I just want 3 payments"], 3],
])("%j previews %i payments", async ([messages, count], { openChat }) => {
  expect(
    getInstallmentAmounts(await (await openChat()).sayAll(VERIFICATION_MESSAGE, ...messages)),
  ).toHaveLength(count);
});

test("a plan's preview takes a first day, and is not dropped for a time", async ({ openChat }) => {
  const jordan = await openChat();
  const preview = await jordan.sayAll(
    VERIFICATION_MESSAGE,
    "3 payments",
    "I get paid on Friday, can the first payment be then?",
  );
  expect(preview.confirmation.preview.schedule[0].due_date).toBe("2027-03-05");
  await jordan.say("3pm");
  expect(getResultCode(await jordan.confirm(preview))).toBe("completed");
  expect((await jordan.say("when is my next payment due?")).message).toMatch(
    /next payment is \$413.50\. It is due .*March 5/,
  );
  expect((await jordan.say("cancel my payment plan")).message).toContain("Only our staff");
});

test.for([
  ["The $210 filling is wrong, I never had it", "$210.00"],
  ["I don't owe $1240, I only owe $200", "$1,040.50"],
  ["I don't owe $200 of that", "$200.00"],
])("%j disputes %s", async ([message, amount], { openChat }) => {
  const { confirmation } = await (await openChat()).sayAll(VERIFICATION_MESSAGE, message);
  expect(confirmation.preview.in_dispute).toBe(amount);
});

test.for(["I don't want to dispute it, I just want a payment plan", "what is the $210 for?"])(
  "%j gives the balance",
  async (message, { openChat }) => {
    expect((await (await openChat()).sayAll(VERIFICATION_MESSAGE, message)).tool.id).toBe(
      "account_summary",
    );
  },
);

test("verification returns to the dispute that it interrupted", async ({ openChat, db }) => {
  const jordan = await openChat();
  expect((await jordan.sayAll("I was charged twice", "4321 99999")).data.verified).toBe(false);
  expect((await jordan.say(VERIFICATION_MESSAGE)).confirmation.preview.what_is_wrong).toBe(
    "I was charged twice",
  );
  expect((await jordan.history()).filter((text) => text.includes("twice"))).toHaveLength(1);
  expect(await db.customerRequest.count()).toBe(0);
});

test.for([
  ["I want to pay now", "pay"],
  ["pay $100 today", "pay"],
  ["stop autopay", "stop_autopay"],
  ["please cancel my automatic payments", "stop_autopay"],
  ["I can pay $450 a month from now", "record_agreement"],
  ["I can't pay today", "request_hardship"],
])("%j leads to %s", async ([message, id], { openChat }) => {
  const jordan = await openChat();
  expect((await jordan.sayAll(VERIFICATION_MESSAGE, message)).tool.id).toBe(id);
});

test("an amount in another currency is not taken as dollars", async ({ openChat }) => {
  const jordan = await openChat();
  await jordan.say(VERIFICATION_MESSAGE);
  for (const amount of ["€450", "450 euros", "CA$450", "£450"]) {
    const { error } = await jordan.say(`I can do ${amount} a month`);
    expect(error?.message, amount).toContain("Please give the amount in USD.");
  }
  expect(await jordan.say("I can do 450 dollars a month")).toHaveProperty("confirmation");
  const dispute = await jordan.say("this bill is wrong, I dispute €200");
  expect(dispute).toMatchObject({ status: "needs_confirmation", tool: { id: "record_dispute" } });
  expect(JSON.stringify(dispute.confirmation.preview)).not.toMatch(/\$200|:200\b/);
});

test.for([
  [["can I pay weekly?"], "13_weekly_payments"],
  [["I can do 100 every two weeks"], "13_biweekly_payments"],
  [["$150 a week"], "9_weekly_payments"],
  [["weekly over 6 months"], "26_weekly_payments"],
  [["six months", "make it every other week"], "13_biweekly_payments"],
  [["10 weekly payments", "make it 12"], "12_weekly_payments"],
  [["10 weekly payments", "starting March 15"], "10_weekly_payments"],
  [["$150 a week", "no, $450 a month"], "3_payments"],
  [["$150 a week", "monthly, not weekly"], "3_payments"],
])("%j previews %s", async ([messages, expectedPlan], { openChat }) => {
  const reply = await (await openChat()).sayAll(VERIFICATION_MESSAGE, ...messages);
  expect(reply.confirmation?.preview.plan ?? reply.message).toBe(expectedPlan);
});

test.for([
  [["can I move my next payment to March 12?"]],
  [["I can't pay on March 8, please push the payment back to March 12"]],
  [["I need to change my payment date", "March 12"]],
])("%j previews a new payment date", async ([messages], { openChat }) => {
  const jordan = await openChat();
  await jordan.confirm(await jordan.sayAll(VERIFICATION_MESSAGE, "3 payments"));
  const reply = await jordan.sayAll(...messages);
  expect(reply.confirmation?.preview.new_date ?? reply.message).toContain("March 12, 2027");
  expect((await jordan.confirm(reply)).data.rescheduled).toBe(true);
});
