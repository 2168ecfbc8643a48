import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { createAccount } from "@/lib/features/billing/accounts/create-account";
import { getAccountOverview } from "@/lib/features/billing/accounts/get-account-overview";
import { searchAccounts } from "@/lib/features/billing/accounts/search-accounts";
import {
  calculateAccountVersion,
  recordCallConsent,
  updateAccount,
} from "@/lib/features/billing/accounts/update-account";
import {
  closeCustomerRequest,
  getReplyStatus,
} from "@/lib/features/billing/holds/close-customer-request";
import { placeHold } from "@/lib/features/billing/holds/hold-repository";
import { liftStaffHold, placeStaffHold } from "@/lib/features/billing/holds/staff-hold-commands";
import { resetVerificationLocks } from "@/lib/features/billing/verification/verification-locks";
import {
  getAccountVerificationLimit,
  GLOBAL_VERIFICATION_LIMIT,
} from "@/lib/features/billing/verification/verify-account";
import { createCustomerRequest } from "@/lib/features/requests/create-customer-request";
import { findCustomerRequest } from "@/lib/features/requests/customer-request-queries";
import {
  getPhoneFailureLimit,
  listActorFailureLimits,
} from "@/lib/platform/auth/verification-limits";
import { runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { SUCCESS } from "@/lib/shared/result";
import { isPostgresServer } from "@/tests/support/database";
import { createTestUser } from "@/tests/support/sign-up";
import { ACCOUNT_DETAILS, buildAccountInput, runFiveConcurrently, test } from "./staff-fixtures";

async function createDispute(context, accountId) {
  const request = await createCustomerRequest(context, {
    kind: "dispute",
    accountId,
    name: "Jordan Lee",
    phone: null,
    email: null,
    details: "",
    channel: "web",
    actor: "user:x",
  });
  await placeHold(context, {
    accountId,
    kind: "dispute",
    reason: "Asked",
    amountMinor: 140_00,
    customerRequestId: request.id,
  });
  return request;
}

const buildUpheldInput = (overrides = {}) => ({
  outcome: "upheld",
  note: "Billed twice",

  creditMinor: 140_00,
  ...overrides,
});

test("search finds by name, number, email or phone", async ({ sam, id }) => {
  await createAccount(
    sam,
    buildAccountInput({
      number: "77-8812",
      firstName: "María",
      lastName: "O'Núñez",
      email: null,
      phone: null,
    }),
  );
  const search = async (q) =>
    (await searchAccounts(sam, { q, page: 1 })).rows
      .map((row) => (row.id === id ? "J" : "M"))
      .join("");
  for (const q of ["lee, JORDAN", "le", "4321", "jordan@example.com", "(617) 555-0101"])
    expect(await search(q), q).toBe("J");
  for (const q of ["maria onunez", "NÚÑEZ", "77-8812", "778812"])
    expect(await search(q), q).toBe("M");
  for (const q of ["%", "l_e", "\\", "jordan nunez"]) expect(await search(q), q).toBe("");
  expect(await search("")).toBe("MJ");
});

test("consent to calls belongs to one number", async ({ sam, id, db }) => {
  const consent = { consent: "given", phone: ACCOUNT_DETAILS.phone, note: "Signed form" };
  await recordCallConsent(sam, id, consent);
  expect((await db.account.findFirst()).callConsentAt).not.toBeNull();
  await updateAccount(sam, id, { ...ACCOUNT_DETAILS, phone: "+16175550177" });
  expect(await recordCallConsent(sam, id, consent)).toMatchObject({
    error: { code: "RECORD_CHANGED" },
  });
  expect((await db.account.findFirst()).callConsentAt).toBeNull();
});

test("a stale Edit details form changes nothing, and succeeds with the current version", async ({
  sam,
  owner,
  id,
  db,
}) => {
  const version = calculateAccountVersion(await db.account.findFirst());
  const firstEdit = { ...ACCOUNT_DETAILS, email: "new@example.com", version };
  expect(await updateAccount(owner, id, firstEdit)).toEqual(SUCCESS);
  expect(await updateAccount(owner, id, firstEdit)).toEqual(SUCCESS);
  const saved = await db.account.findFirst();

  const staleEdit = { ...ACCOUNT_DETAILS, zip: "02140", version };
  expect(await updateAccount(sam, id, staleEdit)).toMatchObject({
    error: { code: "RECORD_CHANGED" },
  });
  expect(await db.account.findFirst()).toEqual(saved);
  expect(await db.domainEvent.findMany({ where: { type: "account.edited" } })).toMatchObject([
    { payload: { email: { from: ACCOUNT_DETAILS.email, to: "new@example.com" } } },
  ]);

  const retry = { ...firstEdit, zip: "02140", version: calculateAccountVersion(saved) };
  expect(await updateAccount(sam, id, retry)).toEqual(SUCCESS);
  expect(await db.account.findFirst()).toMatchObject({ email: "new@example.com", zip: "02140" });
});

test.runIf(isPostgresServer)(
  "of five concurrent edits of one version, one is saved",
  async ({ sam, id }) => {
    const version = calculateAccountVersion(ACCOUNT_DETAILS);
    const results = await runFiveConcurrently((_, index) =>
      updateAccount(sam, id, { ...ACCOUNT_DETAILS, zip: `9000${index}`, version }),
    );
    expect(results.filter(({ ok }) => ok)).toHaveLength(1);
  },
);

test("resetting locks clears the account's, its number's and its users', and no others", async ({
  sam,
  id,
  db,
}) => {
  const user = await createTestUser(db, { email: ACCOUNT_DETAILS.email });
  const expiresAt = new Date(sam.now + 60_000);
  await db.session.create({
    data: { id: user.sessionId, userId: user.id, tokenHash: randomUUID(), expires: expiresAt },
  });
  const limits = [
    getAccountVerificationLimit(id, "call"),
    getAccountVerificationLimit(id, "user"),
    getPhoneFailureLimit(ACCOUNT_DETAILS.phone),
    ...listActorFailureLimits(user, null),
    GLOBAL_VERIFICATION_LIMIT,
  ];
  await db.rateLimit.createMany({
    data: limits.map(({ key, max }) => ({ key, count: max, resetsAt: expiresAt })),
  });
  expect(
    (await getAccountOverview(sam, id)).failureCounters.filter(({ isLocked }) => isLocked),
  ).toHaveLength(5);
  await resetVerificationLocks(sam, id, { note: "At the front desk" });
  expect(await db.rateLimit.findMany({ where: { count: { gt: 0 } } })).toMatchObject([
    { key: GLOBAL_VERIFICATION_LIMIT.key },
  ]);
});

test("a hold is placed once, and a request's hold cannot be lifted while it is open", async ({
  sam,
  id,
  db,
}) => {
  await runFiveConcurrently(() =>
    placeStaffHold(sam, id, { kind: "attorney", reason: "Letter", amountMinor: null }),
  );
  await createDispute(sam, id);
  for (const hold of await db.hold.findMany())
    await liftStaffHold(sam, id, { holdId: hold.id, note: "Over" });
  expect(await db.hold.count()).toBe(2);
  expect(await db.hold.findMany({ where: { liftedAt: null } })).toMatchObject([
    { kind: "dispute" },
  ]);
});

test("an upheld dispute is credited, lifted and emailed once", async ({
  app,
  smtp,
  sam,
  owner,
  id,
  db,
  getBalanceMinor,
}) => {
  const request = await createDispute(sam, id);
  expect(
    await runFiveConcurrently(() => closeCustomerRequest(sam, request.id, buildUpheldInput())),
  ).toEqual(Array(5).fill(SUCCESS));
  expect(
    (await closeCustomerRequest(owner, request.id, buildUpheldInput({ outcome: "rejected" }))).error
      .message,
  ).toContain("Sam Patel closed this first");
  expect(await getBalanceMinor()).toBe(460_00);
  expect(await db.hold.count({ where: { liftedAt: null } })).toBe(0);
  const jobs = await db.job.findMany({
    where: { payload: { path: ["to"], equals: ACCOUNT_DETAILS.email } },
  });
  expect(jobs).toHaveLength(1);
  expect(JSON.stringify(jobs)).not.toContain("Billed twice");
  await runDueJobs(app.jobs);
  const emails = smtp.messages.filter(({ recipients }) =>
    recipients.includes(ACCOUNT_DETAILS.email),
  );
  expect(emails).toMatchObject([
    { subject: expect.stringContaining(`About your request ${request.reference}`) },
  ]);
  expect(emails[0].text).toContain("Credited: $140.00");
  expect(emails[0].text).not.toContain("Billed twice");
  expect(await getReplyStatus(sam, await findCustomerRequest(sam, request.id))).toBe("done");

  await db.job.update({
    where: { id: jobs[0].id },
    data: { state: "failed", lastError: "No such mailbox" },
  });
  expect((await getAccountOverview(sam, id)).failedJobs).toHaveLength(1);
});

test("an outcome of another kind, or an invalid credit, leaves the request open", async ({
  sam,
  id,
  db,
  getBalanceMinor,
}) => {
  const request = await createDispute(sam, id);
  for (const invalidInput of [
    { outcome: "reached" },
    { outcome: "constructor" },
    { creditMinor: undefined },
    { creditMinor: 140_01 },
  ])
    expect(
      await closeCustomerRequest(sam, request.id, buildUpheldInput(invalidInput)),
    ).toMatchObject({
      error: { code: "BAD_REQUEST" },
    });
  expect(await db.customerRequest.findFirst({ include: { hold: true } })).toMatchObject({
    closedAt: null,
    hold: { liftedAt: null },
  });
  expect(await getBalanceMinor()).toBe(600_00);
});
