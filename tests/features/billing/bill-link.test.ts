import { expect } from "vitest";
import {
  createBillLinkPath,
  findBillLink,
  isBillLinkLocked,
  redeemBillLink,
  resetVerificationLocks,
} from "@/lib/features/billing";
import { BILL_LINK_LIFETIME_MS } from "@/lib/features/billing/verification/bill-link";
import { completeProfile } from "@/lib/features/people";
import { createBillLinkActor } from "@/lib/platform/auth/create-actor";
import { createNextAuthAdapter } from "@/lib/platform/auth/next-auth-adapter";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { parsePhone } from "@/lib/shared/text/contact-details";
import { DAY_MS, MINUTE_MS } from "@/lib/shared/time/units";
import { isPostgresServer } from "@/tests/support/database";
import { createRuntimeClient, getResultCode } from "@/tests/support/runtime-client";
import { createTestUser } from "@/tests/support/sign-up";
import { test as base } from "../payments/fixtures";
import { PHONE } from "./fixtures";

const WRONG_PHONE = "617-555-0199";

const test = base
  .extend("getContext", ({ db, clock, staff }) => () => ({ db, actor: staff, now: clock.now() }))
  .extend("createToken", ({ app, clock }) => (account, source = "email") => {
    return createBillLinkPath(app.secret, account, source, clock.now()).split("=")[1];
  })
  .extend(
    "findLink",
    ({ app, getContext }) =>
      (token) =>
        findBillLink(getContext(), app.secret, token),
  )
  /** Answers the challenge of a new link. */
  .extend("redeem", ({ app, getContext, createToken }) => (account, answer = PHONE) => {
    return redeemBillLink(getContext(), app.secret, { token: createToken(account), answer });
  })
  .extend("openSession", ({ app, db, redeem }) => async (account) => {
    const { token, expires } = (await redeem(account)).data;
    const { user, session } = await createNextAuthAdapter(db).getSessionAndUser(token);
    const holder = { ...user, sessionId: session.id, expiresAt: expires.getTime() };
    return { token, ...createRuntimeClient(app.runtime, createBillLinkActor(holder)) };
  });

test("a link is bound to its account, source, expiry and email", async ({
  account,
  openAccount,
  createToken,
  findLink,
  clock,
  db,
}) => {
  const other = await openAccount({ number: "00105555", email: account.email });
  const token = createToken(account, "statement");
  expect(await findLink(token)).toMatchObject({ account: { id: account.id } });
  const editedTokens = [
    token.replace(account.id, other.id),
    token.replace("statement", "email"),
    token.replace(/_\d+_/, "_99999999999_"),
    token.slice(0, -1),
    "",
  ];
  for (const editedToken of editedTokens) expect(await findLink(editedToken)).toBeNull();

  clock.advance(BILL_LINK_LIFETIME_MS);
  expect(await findLink(token)).toBeNull();
  const newToken = createToken(account);
  await db.account.update({ where: { id: account.id }, data: { email: "new@example.com" } });
  expect(await findLink(newToken)).toBeNull();
});

test("the challenge is the first fact that does not accompany the link", async ({
  account,
  createToken,
  findLink,
  redeem,
  getContext,
  db,
}) => {
  const listFacts = async (data) => {
    await db.account.update({ where: { id: account.id }, data });
    const tokens = [createToken(account, "email"), createToken(account, "statement")];
    return (await Promise.all(tokens.map(findLink))).map(({ challenge }) => challenge?.fact);
  };
  const holder = { create: { name: "Jordan Lee", dateOfBirth: "1980-02-29" } };
  expect(await listFacts({ holder })).toEqual(["date_of_birth", "date_of_birth"]);
  expect((await redeem(account, "1980-02-29")).ok).toBe(true);
  expect(await listFacts({ holderId: null })).toEqual(["phone", "phone"]);
  expect(await listFacts({ phone: null, zip: "94110" })).toEqual(["zip", undefined]);

  const { phone: businessPhone, address } = await getSettings(getContext());
  const phone = parsePhone(businessPhone, "US");
  const [zip] = /\d{5}/.exec(address);
  expect(await listFacts({ phone, zip })).toEqual([undefined, undefined]);
  expect(await redeem(account, zip)).toMatchObject({ error: { code: "LINK_STALE" } });
  expect(await db.session.count({ where: { accountId: account.id } })).toBe(1);
});

test("an emailed link never asks for a phone number that its recipient can read or replace", async ({
  account,
  createToken,
  findLink,
  redeem,
  getContext,
  db,
}) => {
  const { id, email } = account;
  const holder = { create: { name: "Jordan Lee", email, phone: PHONE } };
  await db.account.update({ where: { id }, data: { holder, zip: "94110" } });
  const actor = await createTestUser(db, { email, name: null });
  const phone = parsePhone(WRONG_PHONE, "US");
  await completeProfile({ ...getContext(), actor }, { name: "Jordan Lee", phone });
  expect(await db.account.findUnique({ where: { id } })).toMatchObject({ phone });

  expect((await redeem(account, phone)).ok).toBe(false);
  expect(await db.session.count({ where: { accountId: id } })).toBe(0);
  expect((await findLink(createToken(account, "statement"))).challenge.fact).toBe("phone");
  expect((await redeem(account, "94110")).ok).toBe(true);
});

test("three misses lock every link of the account until staff lift the lock", async ({
  account,
  redeem,
  getContext,
  clock,
  db,
}) => {
  for (const answer of ["", "abc", WRONG_PHONE, WRONG_PHONE])
    expect(await redeem(account, answer)).toMatchObject({
      error: { fields: [{ field: "secret" }] },
    });
  expect(await isBillLinkLocked(getContext(), account.id)).toBe(false);
  expect(await redeem(account, WRONG_PHONE)).toMatchObject({ error: { code: "LINK_STALE" } });
  clock.advance(7 * DAY_MS);
  expect(await isBillLinkLocked(getContext(), account.id)).toBe(true);
  expect(await redeem(account)).toMatchObject({ error: { code: "LINK_STALE" } });
  expect(await db.session.count({ where: { accountId: account.id } })).toBe(0);

  await resetVerificationLocks(getContext(), account.id, { note: "Called us" });
  expect((await redeem(account, "(617) 555-0101")).ok).toBe(true);
});

test.runIf(isPostgresServer)(
  "concurrent answers get three attempts in all",
  async ({ account, redeem, db }) => {
    const results = await Promise.all(
      Array.from({ length: 10 }, () => redeem(account, WRONG_PHONE)),
    );
    expect(results.filter(({ error }) => error.fields)).toHaveLength(2);
    const where = { key: `misses:bill-link:${account.id}` };
    expect(await db.rateLimit.findUnique({ where })).toMatchObject({ count: 3 });
  },
);

test("the session has only the tools that opt in, for 30 minutes", async ({
  account,
  openAccount,
  openSession,
  app,
  db,
  clock,
}) => {
  const other = await openAccount({ number: "00105555", email: account.email });
  const client = await openSession(account);
  const { offered } = await app.runtime.view(client.actor);
  expect(offered.toSorted()).toEqual([
    ...["account_summary", "pay", "record_agreement", "record_dispute", "request_callback"],
    ...["request_hardship", "reschedule_installment", "stop_autopay", "stop_contact"],
  ]);
  for (const toolId of app.catalog.tools.keys().filter((id) => !offered.includes(id)))
    expect(getResultCode(await client.invoke(toolId)), toolId).toMatch(
      /^TOOL_NOT_(AVAILABLE|FOUND)$/,
    );
  const rejections = [
    await client.invoke("verify_identity", { statement_code: other.claimCode }),
    await client.send("chat", { message: "What do I owe?" }),
  ];
  expect(rejections.map(getResultCode)).toEqual(["TOOL_NOT_AVAILABLE", "TOOL_NOT_AVAILABLE"]);
  expect([await db.execution.count(), await db.accountClaim.count()]).toEqual([0, 0]);

  expect((await client.invoke("account_summary")).data).toMatchObject({ balance: 1240.5 });
  clock.advance(30 * MINUTE_MS);
  expect(getResultCode(await client.invoke("account_summary"))).toBe("TOOL_NOT_AVAILABLE");
});

test("an account with no email agrees a plan, pays and disputes, and approvals name the link", async ({
  openAccount,
  openSession,
  stripe,
  deliverWebhooks,
  getBalance,
  db,
}) => {
  const account = await openAccount({ phone: PHONE });
  const userCount = await db.user.count();
  const client = await openSession(account);
  await client.complete("record_agreement", { plan: "3_payments" });
  expect(getResultCode(await client.invoke("pay", { autopay: true }))).toBe("TOOL_REJECTED");
  stripe.completeCheckout((await client.complete("pay", { amount: 413.5 })).url);
  await deliverWebhooks();
  expect(await getBalance()).toBe(827_00);
  await client.complete("record_dispute", { reason: "Charged twice" });
  await client.complete("request_callback", {});
  await client.complete("stop_contact", {});

  const { sessionId } = client.actor;
  const approvals = await db.execution.findMany({ select: { actor: true, sessionId: true } });
  expect(approvals).toEqual(Array(5).fill({ actor: `bill_link:${account.id}`, sessionId }));
  const event = await db.domainEvent.findFirst({ where: { type: "account.verified_by_link" } });
  expect(event.payload).toEqual({ source: "email", fact: "phone", sessionId });
  expect([await db.user.count(), await db.accountClaim.count()]).toEqual([userCount, 0]);
  expect(await db.job.count({ where: { state: "failed" } })).toBe(0);
});

test("the session ends when the account's email changes", async ({ account, openSession, db }) => {
  const { token } = await openSession(account);
  await db.account.update({ where: { id: account.id }, data: { email: null } });
  expect(await createNextAuthAdapter(db).getSessionAndUser(token)).toBeNull();
});

test("a session has exactly one of a login and an account", async ({ account, staff, db }) => {
  for (const subject of [{}, { userId: staff.id, accountId: account.id }]) {
    const data = { tokenHash: "hash", expires: new Date(0), ...subject };
    await expect(db.session.create({ data })).rejects.toThrow("Session_one_subject");
  }
});
