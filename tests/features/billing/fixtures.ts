// Fixtures that create accounts, and clients that reach them by web and by phone.
import { randomUUID } from "node:crypto";
import { executeAgentTool } from "@/lib/channels/agent/execute-agent-tool";
import { generateAccountIdentifiers } from "@/lib/features/billing/accounts/account-identifiers";
import { postLedgerEntry } from "@/lib/features/billing/ledger/post-ledger-entry";
import { createCallActor } from "@/lib/platform/auth/create-actor";
import { runTransaction } from "@/lib/platform/db/transaction";
import { test as base } from "@/tests/support/fixtures";
import { createRuntimeClient } from "@/tests/support/runtime-client";
import { createTestUser } from "@/tests/support/sign-up";

export const EMAIL = "jordan@example.com";
export const PHONE = "+16175550101";
export const VALID_ANSWERS = { account_last4: "4321", zip: "02139" };
export const INVALID_ANSWERS = { account_last4: "9999", zip: "02139" };

function buildAccountRow({ number = "00104321", ...overrides }) {
  const holder = { firstName: "Jordan", lastName: "Lee", zip: VALID_ANSWERS.zip };
  return {
    number,
    ...generateAccountIdentifiers(number),
    ...holder,
    ...overrides,
  };
}

/** A call to `app`. With a `number`, Studio has reported who is calling. */
export async function createCallClient(app, { number, channel = "phone" } = {}) {
  const actor = createCallActor({ id: randomUUID(), channel });
  if (number) {
    const startedAt = new Date(app.clock());
    await app.db.call.create({ data: { id: actor.sessionId, channel, number, startedAt } });
  }
  const use = (tool, input = {}) =>
    executeAgentTool(app, actor, app.catalog.tools.get(tool), input);
  return { actor, use, verify: (answers = VALID_ANSWERS) => use("verify_identity", answers) };
}

export const test = base
  .extend("staff", ({ db }) => createTestUser(db, { name: "Sam Support", role: "support" }))
  /** Posts an entry as staff, 1 ms after the previous one. */
  .extend(
    "post",
    ({ db, clock, staff }) =>
      ({ id: accountId }, type, amountMinor, overrides = {}) => {
        const entry = { description: type, effectiveDate: "2027-01-05", sourceKey: randomUUID() };
        const context = { actor: staff, now: (clock.advance(1), clock.now()) };
        return runTransaction(db, (tx) =>
          postLedgerEntry(
            { ...context, db: tx },
            { accountId, type, amountMinor, ...entry, ...overrides },
          ),
        );
      },
  )
  .extend(
    "openAccount",
    ({ app, post }) =>
      async ({ owes = 1240_50, dueDate = undefined, ...fields } = {}) => {
        const account = await app.db.account.create({ data: buildAccountRow(fields) });
        await post(account, "charge", owes, { charge: { dueDate } });
        return account;
      },
  )
  /** Jordan Lee, who owes 1,240.50. */
  .extend("account", ({ openAccount }) =>
    openAccount({ email: EMAIL, phone: PHONE, minimumMonthlyMinor: 50_00 }),
  )
  /** Adds accounts to Jordan's ZIP code, ending 1000 and up. */
  .extend("addAccountsInZip", ({ db }) => (length) => {
    const buildRow = (_, index) =>
      buildAccountRow({ number: `7${1000 + index}`, lastName: "Other" });
    return db.account.createMany({ data: Array.from({ length }, buildRow) });
  })
  .extend(
    "call",
    ({ app }) =>
      (options) =>
        createCallClient(app, options),
  )
  .extend("signIn", ({ app }) => async (email = EMAIL) => {
    const user = createRuntimeClient(app.runtime, await createTestUser(app.db, { email }));
    const verify = async (answers = VALID_ANSWERS) =>
      (await user.invoke("verify_identity", answers)).data;
    return { ...user, verify };
  })
  /** Jordan on the phone, verified. */
  .extend("onCall", async ({ account, call }) => {
    const caller = await call({ number: account.phone });
    await caller.verify();
    return caller;
  })
  /** Jordan on the web, verified. */
  .extend("user", async ({ account, signIn }) => {
    const user = await signIn(account.email);
    await user.verify();
    return user;
  })
  .extend("timeline", ({ db }) => async ({ actor: { sessionId } }) => {
    const events = await db.sessionEvent.findMany({ where: { sessionId }, orderBy: { id: "asc" } });
    return events.map(({ kind, name, text }) => `${kind} ${name}, ${text}`);
  });
