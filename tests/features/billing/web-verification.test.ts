import { expect } from "vitest";
import { formatClaimCode } from "@/lib/features/billing/accounts/account-identifiers";
import { claimAccount } from "@/lib/features/billing/verification/linked-accounts";
import { DAY_MS, MINUTE_MS } from "@/lib/shared/time/units";
import { createRuntimeClient, getResultCode } from "@/tests/support/runtime-client";
import { withNewSession } from "@/tests/support/sign-up";
import { INVALID_ANSWERS, test, VALID_ANSWERS } from "./fixtures";

test("a user verifies only a linked account", async ({ account, signIn, db, clock }) => {
  const [owner, relative] = [await signIn(), await signIn("relative@example.com")];
  expect(await relative.verify({ ...VALID_ANSWERS, last_name: "Lee" })).toEqual(
    await owner.verify(INVALID_ANSWERS),
  );
  expect(await owner.verify()).toMatchObject({ verified: true, balance: 1240.5 });

  const context = { db, actor: relative.actor, now: clock.now() };
  expect(await claimAccount(context, "AAAA-AAAA-AAAA")).toMatchObject({
    error: { fields: [{ field: "code" }] },
  });
  const code = formatClaimCode(account.claimCode).toLowerCase();
  expect(await claimAccount(context, code)).toMatchObject({ ok: true });
  expect(getResultCode(await relative.invoke("account_summary"))).toBe("TOOL_NOT_AVAILABLE");
  expect(await relative.verify()).toMatchObject({ verified: true });
});

test("ten wrong claim codes block the right one", async ({ account, signIn, db, clock }) => {
  const context = { db, actor: (await signIn("relative@example.com")).actor, now: clock.now() };
  for (let attempt = 0; attempt < 10; attempt++) await claimAccount(context, "AAAA-AAAA-AAAA");
  expect(await claimAccount(context, account.claimCode)).toMatchObject({
    error: { code: "RATE_LIMITED" },
  });
  expect(await db.accountClaim.count()).toBe(0);
});

test("three failures pause a session, and five lock the user", async ({
  account,
  signIn,
  clock,
  app,
}) => {
  const user = await signIn(account.email);
  for (const answers of [INVALID_ANSWERS, INVALID_ANSWERS, INVALID_ANSWERS, VALID_ANSWERS])
    expect((await user.verify(answers)).verified).toBe(false);
  clock.advance(30 * MINUTE_MS);
  expect((await user.verify()).verified).toBe(true);

  await Promise.all([user.verify(INVALID_ANSWERS), user.verify(INVALID_ANSWERS)]);
  const otherSession = createRuntimeClient(app.runtime, withNewSession(user.actor));
  expect((await otherSession.invoke("verify_identity", VALID_ANSWERS)).data.verified).toBe(false);
  clock.advance(DAY_MS);
  expect((await user.verify()).verified).toBe(true);
});

test("failed attempts on calls do not lock web verification", async ({ account, signIn, call }) => {
  const verifyByPhone = async (answers) => (await call({ number: account.phone })).verify(answers);
  for (let attempt = 0; attempt < 5; attempt++) await verifyByPhone(INVALID_ANSWERS);
  expect(await (await call()).verify({ ...VALID_ANSWERS, last_name: "Lee" })).toMatchObject({
    verified: false,
  });
  expect(await (await signIn(account.email)).verify()).toMatchObject({ verified: true });
});

test("failed attempts online lock every user of the account, but not calls", async ({
  account,
  signIn,
  call,
  db,
  clock,
}) => {
  const [holder, relative] = [await signIn(account.email), await signIn("relative@example.com")];
  await claimAccount({ db, actor: relative.actor, now: clock.now() }, account.claimCode);
  for (const user of [holder, holder, holder, relative, relative])
    await user.verify(INVALID_ANSWERS);
  expect(await relative.verify()).toMatchObject({ verified: false });
  expect(await (await call({ number: account.phone })).verify()).toMatchObject({ verified: true });
});

test("a form sent twice is one attempt", async ({ account, signIn }) => {
  const user = await signIn(account.email);
  const form = { tool: "verify_identity", arguments: INVALID_ANSWERS, nonce: "one" };
  await Promise.all([1, 2, 3].map(() => user.send("invoke", form)));
  expect((await user.verify()).verified).toBe(true);
});

test("answers are neither stored nor returned", async ({ openAccount, signIn, call, db }) => {
  const secret = { account_last4: "4 3 2 1", zip: "02139-4307", last_name: "Quillfeather" };
  const { email } = await openAccount({ email: "jordan@example.com" });
  const [user, caller] = [await signIn(email), await call()];
  const partial = { ...secret, zip: undefined };
  for (const answers of [
    partial,
    { ...secret, zip: "oh two" },
    { ...secret, zip: "9 9 9 9 9" },
    secret,
  ]) {
    const replies = [await user.invoke("verify_identity", answers), await caller.verify(answers)];
    const tables = [db.runtimeSession, db.execution, db.sessionEvent, db.domainEvent, db.job];
    const rows = await Promise.all(tables.map((table) => table.findMany()));
    expect(JSON.stringify([replies, rows])).not.toMatch(
      /Quillfeather|4 3 2 1|oh two|9 9 9|"(4321|02139|99999)"|02139-4307/,
    );
  }
  expect(await db.verification.count()).toBe(2);
});

test("nothing of the account is shown after 30 minutes", async ({ account, signIn, clock }) => {
  const user = await signIn(account.email);
  const form = { tool: "verify_identity", arguments: VALID_ANSWERS, nonce: "one" };
  await user.send("invoke", form);
  clock.advance(29 * MINUTE_MS);
  const preview = await user.invoke("record_agreement", { plan: "full" });
  await user.confirm(preview);
  expect(JSON.stringify(await user.current())).toContain("1240.5");

  clock.advance(MINUTE_MS);
  const shown = [await user.current(), await user.confirm(preview), await user.current()];
  shown.push(await user.send("invoke", form), await user.current());
  expect(JSON.stringify(shown)).not.toMatch(/1240\.5|Jordan|AGR-/);
  expect(shown[1].status).toBe("completed");
});

test("a preview cannot be seen or approved once verification ends", async ({ user, clock, db }) => {
  clock.advance(29 * MINUTE_MS);
  const preview = await user.invoke("record_agreement", { plan: "full" });
  clock.advance(MINUTE_MS);
  expect(getResultCode(await user.current())).toBe("TOOL_NOT_AVAILABLE");
  expect(getResultCode(await user.confirm(preview))).toBe("TOOL_NOT_AVAILABLE");
  expect(await db.paymentPlan.count()).toBe(0);
});
