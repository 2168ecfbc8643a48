import { expect } from "vitest";
import { GLOBAL_VERIFICATION_LIMIT } from "@/lib/features/billing/verification/verify-account";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/shared/time/units";
import { isPostgresServer } from "@/tests/support/database";
import { INVALID_ANSWERS, PHONE, test, VALID_ANSWERS } from "./fixtures";

const VERIFICATION_FAILED = {
  verified: false,
  next_step: expect.stringContaining("could not be confirmed"),
};
const LAST_NAME_REQUIRED = { verified: false, next_step: expect.stringContaining("last name") };
const VERIFIED = { verified: true };
const UNLINKED_PHONE = "+16175550199";

const runConcurrently = (length, work) =>
  Promise.all(Array.from({ length }, (_, index) => work(index)));

test("the collections example runs as written", async ({ account, call, timeline, db }) => {
  const caller = await call();
  const recordPlan = () => caller.use("record_agreement", { plan: "3_payments" });
  expect(await recordPlan()).toMatchObject({ recorded: false, actions: undefined });
  expect(await caller.verify({ ...VALID_ANSWERS, zip: "02140" })).toEqual(VERIFICATION_FAILED);
  expect(await caller.verify()).toMatchObject({
    ...{ verified: true, customer_name: "Jordan Lee", balance: 1240.5 },
    minimum_monthly_payment: 50,
    actions: { situation: "negotiation" },
  });
  const actions = { resolve_situation: "negotiation" };
  expect(await recordPlan()).toMatchObject({ recorded: true, actions });
  expect(await db.paymentPlan.findMany()).toMatchObject([{ accountId: account.id }]);
  expect((await timeline(caller)).filter((line) => !line.startsWith("tool"))).toEqual([
    "started negotiation, by tool verify_identity",
    "resolved negotiation, by tool record_agreement",
  ]);
});

test("two values suffice in a ZIP code of ten, not eleven", async ({
  addAccountsInZip,
  openAccount,
  call,
}) => {
  await openAccount();
  await addAccountsInZip(9);
  expect(await (await call({ channel: "mcp" })).verify()).toMatchObject(VERIFIED);
  await openAccount({ number: "5555" });
  expect(await (await call({ channel: "mcp" })).verify()).toEqual(LAST_NAME_REQUIRED);
});

test("among 500 accounts an unlinked caller adds the name", async ({
  account,
  addAccountsInZip,
  call,
}) => {
  await addAccountsInZip(499);
  const { verify } = await call();
  const firstReply = await verify();
  expect(firstReply).toEqual(LAST_NAME_REQUIRED);
  // The request for a last name reveals nothing, so it is not counted as an attempt.
  for (const answers of [INVALID_ANSWERS, INVALID_ANSWERS, INVALID_ANSWERS])
    expect(await verify(answers)).toEqual(firstReply);
  const wrongName = await verify({ ...VALID_ANSWERS, last_name: "Other" });
  expect(wrongName).toEqual(VERIFICATION_FAILED);
  expect(await verify({ ...INVALID_ANSWERS, last_name: "Lee" })).toEqual(wrongName);
  expect(await verify({ ...VALID_ANSWERS, last_name: "Lee" })).toMatchObject(VERIFIED);
  expect(await (await call({ number: account.phone })).verify()).toMatchObject(VERIFIED);
});

test("a number on file gets no uncounted attempts", async ({ account, addAccountsInZip, call }) => {
  await addAccountsInZip(20);
  const { verify } = await call({ number: account.phone });
  for (const account_last4 of ["1000", "9998", "9999"])
    expect(await verify({ ...VALID_ANSWERS, account_last4 })).toEqual(LAST_NAME_REQUIRED);
  expect(await verify()).toEqual(VERIFICATION_FAILED);
});

test.for([
  ["Núñez-O'Neil", "nunez o neil."],
  ["Møller Wałęsa", "MOLLERWALESA"],
])(
  "%s can be given as %s",
  async ([lastName, last_name], { openAccount, addAccountsInZip, call }) => {
    await openAccount({ lastName });
    await addAccountsInZip(10);
    expect(await (await call()).verify({ ...VALID_ANSWERS, last_name })).toMatchObject(VERIFIED);
  },
);

test("two matches verify nobody", async ({ openAccount, call }) => {
  await runConcurrently(2, (index) => openAccount({ number: `${index}4321` }));
  const { verify } = await call();
  expect(await verify()).toEqual(VERIFICATION_FAILED);
  expect(await verify({ ...VALID_ANSWERS, last_name: "Lee" })).toEqual(VERIFICATION_FAILED);
});

test("a wrong answer, no account and a lock get one reply", async ({ openAccount, call }) => {
  const { verify } = await call();
  const noAccount = await verify();
  await openAccount();
  for (const answers of [INVALID_ANSWERS, { ...VALID_ANSWERS, zip: "99999" }, VALID_ANSWERS])
    expect(await verify(answers)).toEqual(noAccount);
  expect(await (await call()).verify()).toMatchObject(VERIFIED);
});

test("five failures in a ZIP code ask for the name for a day", async ({ account, call, clock }) => {
  await runConcurrently(5, async () => (await call()).verify(INVALID_ANSWERS));
  expect(await (await call()).verify()).toEqual(LAST_NAME_REQUIRED);
  expect(await (await call({ number: account.phone })).verify()).toMatchObject(VERIFIED);
  clock.advance(DAY_MS);
  expect(await (await call()).verify()).toMatchObject(VERIFIED);
});

test("five failures lock a calling number for a day", async ({ openAccount, call, clock }) => {
  await openAccount();
  const verifyFrom = async (number, answers) => (await call({ number })).verify(answers);
  await runConcurrently(5, (index) =>
    verifyFrom(UNLINKED_PHONE, { ...INVALID_ANSWERS, zip: `9000${index}` }),
  );
  expect(await verifyFrom(UNLINKED_PHONE)).toEqual(VERIFICATION_FAILED);
  expect(await verifyFrom(PHONE)).toMatchObject(VERIFIED);
  clock.advance(DAY_MS);
  expect(await verifyFrom(UNLINKED_PHONE)).toMatchObject(VERIFIED);
});

test("the global limit alerts staff once, and requires every last name", async ({
  account,
  call,
  db,
  clock,
}) => {
  const resetsAt = new Date(clock.now() + HOUR_MS);
  await db.rateLimit.create({ data: { key: GLOBAL_VERIFICATION_LIMIT.key, count: 48, resetsAt } });
  await runConcurrently(4, async (index) =>
    (await call()).verify({ ...INVALID_ANSWERS, zip: `9000${index}`, last_name: "Lee" }),
  );
  expect(await db.job.count({ where: { subject: GLOBAL_VERIFICATION_LIMIT.key } })).toBe(1);
  const { verify } = await call({ number: account.phone });
  expect(await verify()).toEqual(LAST_NAME_REQUIRED);
  expect(await verify({ ...VALID_ANSWERS, last_name: "Lee" })).toMatchObject(VERIFIED);
  clock.advance(HOUR_MS);
  expect(await verify()).toMatchObject(VERIFIED);
});

test.runIf(isPostgresServer)("parallel guesses get no extra attempts", async ({ call, db }) => {
  const getFailureCount = async (subject) =>
    (await db.rateLimit.findUniqueOrThrow({ where: { key: `misses:${subject}` } })).count;
  const { actor, verify } = await call();
  await runConcurrently(8, () => verify(INVALID_ANSWERS));
  expect(await getFailureCount(`call:${actor.id}`)).toBe(3);
  await runConcurrently(12, async (index) =>
    (await call({ number: UNLINKED_PHONE })).verify({
      ...INVALID_ANSWERS,
      zip: String(90000 + index),
    }),
  );
  expect(await getFailureCount(`number:${UNLINKED_PHONE}`)).toBe(5);
  expect(await getFailureCount("everyone")).toBe(8);
});

test("unparsable input is not counted as an attempt", async ({ openAccount, call }) => {
  await openAccount();
  const { verify } = await call();
  for (const account_last4 of ["no idea", "43", -1, 4.5, ["4321"], "4".repeat(201), null]) {
    const next_step = expect.stringMatching(/last four digits/i);
    expect(await verify({ ...VALID_ANSWERS, account_last4 })).toMatchObject({
      verified: false,
      next_step,
    });
  }
  const spoken = { account_last4: "forty-three twenty-one", zip: 2139, last_name: "" };
  expect(await verify(spoken)).toMatchObject(VERIFIED);
});

test("verification binds one call for 30 minutes", async ({ onCall, call, clock }) => {
  const rejection = {
    done: false,
    next_step: expect.stringContaining("First confirm who you are"),
  };
  expect(await (await call({ number: PHONE })).use("account_summary")).toEqual(rejection);
  clock.advance(30 * MINUTE_MS - 1);
  expect(await onCall.use("account_summary")).toMatchObject({ balance: 1240.5 });
  expect(await onCall.use("record_agreement", { plan: "full" })).toMatchObject({ recorded: true });
  clock.advance(1);
  expect(await onCall.use("account_summary")).toEqual(rejection);
  for (const tool of ["record_agreement", "record_dispute", "request_hardship"])
    expect(await onCall.use(tool, { plan: "full" })).toEqual({
      recorded: false,
      next_step: rejection.next_step,
    });
});
