import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { createAccount } from "@/lib/features/billing/accounts/create-account";
import {
  IMPORT_SOURCE_PREFIX,
  PROCESSOR_SOURCE_PREFIX,
} from "@/lib/features/billing/ledger/source-keys";
import { postStaffLedgerEntry } from "@/lib/features/billing/ledger/staff-ledger-commands";
import { voidLedgerEntry } from "@/lib/features/billing/ledger/void-ledger-entry";
import { canVoidEntry } from "@/lib/features/billing/ledger/void-permission";
import {
  createStaffPaymentPlan,
  endStaffPaymentPlan,
} from "@/lib/features/billing/plans/staff-plan-commands";
import { SUCCESS } from "@/lib/shared/result";
import { DAY_MS } from "@/lib/shared/time/units";
import { isPostgresServer } from "@/tests/support/database";
import {
  buildAccountInput,
  buildEntryInput,
  runFiveConcurrently,
  test,
  TODAY,
} from "./staff-fixtures";

const buildVoidInput = (entryId) => ({ entryId, note: "Wrong account", nonce: randomUUID() });
const buildPlanInput = (overrides = {}) => ({
  count: 24,
  monthlyMinor: null,
  firstDate: TODAY,
  totalMinor: 600_00,
  replaces: null,
  note: "By phone",
  nonce: randomUUID(),
  ...overrides,
});
const listResultCodes = (results) => results.map(({ error }) => error?.code ?? "OK").sort();
const toFieldError = (field) => ({ error: { code: "BAD_REQUEST", fields: [{ field }] } });
const FORBIDDEN = { error: { code: "FORBIDDEN" } };
const ONE_SUCCESS_FOUR_STALE = ["OK", ...Array(4).fill("RECORD_CHANGED")];

test("a form sent five times opens one account, and another form cannot have its number", async ({
  sam,
  db,
}) => {
  const form = buildAccountInput();
  const opened = await runFiveConcurrently(() => createAccount(sam, form));
  expect(await createAccount(sam, buildAccountInput())).toMatchObject(toFieldError("number"));
  const [account, ...others] = await db.account.findMany();
  expect([account.balanceMinor, others]).toEqual([600_00, []]);
  expect(opened).toEqual(Array(5).fill({ ok: true, data: { id: account.id } }));
});

test("a payment sent five times is posted and audited once", async ({
  sam,
  id,
  getBalanceMinor,
  db,
}) => {
  const form = buildEntryInput("payment", 50_00);
  expect(await runFiveConcurrently(() => postStaffLedgerEntry(sam, id, form))).toEqual(
    Array(5).fill(SUCCESS),
  );
  expect(await postStaffLedgerEntry(sam, id, { ...form, amountMinor: 60_00 })).toMatchObject({
    error: { message: expect.stringContaining("already posted $50.00") },
  });
  expect(await getBalanceMinor()).toBe(550_00);
  expect(await db.domainEvent.count({ where: { type: "ledger.payment" } })).toBe(1);
});

test.for(["write_off", "credit"])(
  "only an owner posts a %s, or voids one",
  async (type, { sam, owner, id, getBalanceMinor, db }) => {
    expect(await postStaffLedgerEntry(sam, id, buildEntryInput(type, 1_00))).toMatchObject(
      FORBIDDEN,
    );
    await postStaffLedgerEntry(owner, id, buildEntryInput(type, 100_00));
    const posted = await db.ledgerEntry.findFirst({ where: { type } });
    expect(await voidLedgerEntry(sam, id, buildVoidInput(posted.id))).toMatchObject(FORBIDDEN);
    expect(await getBalanceMinor()).toBe(500_00);
  },
);

test("only an owner voids a charge that is a day old, or was imported", async ({
  sam,
  owner,
  id,
  getBalanceMinor,
  db,
}) => {
  const charge = await db.ledgerEntry.findFirst();
  const imported = await db.ledgerEntry.create({
    data: { ...charge, id: undefined, sourceKey: `${IMPORT_SOURCE_PREFIX}1` },
  });
  const now = sam.now + DAY_MS;
  expect(await voidLedgerEntry({ ...sam, now }, id, buildVoidInput(charge.id))).toMatchObject(
    FORBIDDEN,
  );
  expect(await voidLedgerEntry(sam, id, buildVoidInput(imported.id))).toMatchObject(FORBIDDEN);
  expect(await getBalanceMinor()).toBe(1200_00);
  expect(await voidLedgerEntry({ ...owner, now }, id, buildVoidInput(charge.id))).toEqual(SUCCESS);
});

test.runIf(isPostgresServer)(
  "racing write-offs never pass the balance",
  async ({ owner, id, getBalanceMinor }) => {
    await runFiveConcurrently(() =>
      postStaffLedgerEntry(owner, id, buildEntryInput("write_off", 400_00)),
    );
    expect(await getBalanceMinor()).toBe(200_00);
  },
);

test("an entry from Stripe cannot be voided", async ({ sam, id, db }) => {
  const entry = await db.ledgerEntry.create({
    data: {
      ...{ accountId: id, type: "payment", amountMinor: -50_00, description: "Online payment" },
      ...{ effectiveDate: TODAY, recordedAt: new Date(sam.now) },
      sourceKey: `${PROCESSOR_SOURCE_PREFIX}payment:payment:1`,
    },
  });
  expect(canVoidEntry(sam.actor, { ...entry, sourceKey: "staff:1" }, sam.now)).toBe(true);
  expect(canVoidEntry(sam.actor, entry, sam.now)).toBe(false);
  expect((await voidLedgerEntry(sam, id, buildVoidInput(entry.id))).error).toMatchObject({
    code: "RECORD_CHANGED",
    message: "This money moved through Stripe, so only a refund can take it back.",
  });
  expect(await db.ledgerEntry.count({ where: { correctsId: entry.id } })).toBe(0);
});

test("an entry is corrected once, on its own account, and a correction never", async ({
  sam,
  id,
  getBalanceMinor,
  db,
}) => {
  const charge = await db.ledgerEntry.findFirst();
  const other = await createAccount(sam, buildAccountInput({ number: "9999", charge: null }));
  expect(await voidLedgerEntry(sam, other.data.id, buildVoidInput(charge.id))).toMatchObject({
    error: { code: "NOT_FOUND" },
  });
  expect(
    listResultCodes(
      await runFiveConcurrently(() => voidLedgerEntry(sam, id, buildVoidInput(charge.id))),
    ),
  ).toEqual(ONE_SUCCESS_FOUR_STALE);
  const linked = await db.ledgerEntry.findUnique({ where: { correctsId: charge.id } });
  expect(await voidLedgerEntry(sam, id, buildVoidInput(linked.id))).toMatchObject({
    error: { code: "NOT_FOUND" },
  });
  expect(await getBalanceMinor()).toBe(0);
});

test("a plan sent five times is recorded and emailed once", async ({ sam, id, db }) => {
  const form = buildPlanInput({ count: 60 });
  expect(await runFiveConcurrently(() => createStaffPaymentPlan(sam, id, form))).toEqual(
    Array(5).fill(SUCCESS),
  );
  expect([await db.installment.count(), await db.job.count()]).toEqual([60, 1]);
});

test.runIf(isPostgresServer)(
  "of five racing plans one is recorded, and replaced only by name",
  async ({ sam, id, db }) => {
    expect(
      listResultCodes(
        await runFiveConcurrently(() => createStaffPaymentPlan(sam, id, buildPlanInput())),
      ),
    ).toEqual(ONE_SUCCESS_FOUR_STALE);
    const { reference } = await db.paymentPlan.findFirst();
    expect(await createStaffPaymentPlan(sam, id, buildPlanInput({ replaces: reference }))).toEqual(
      SUCCESS,
    );
    expect(await endStaffPaymentPlan(sam, id, { reference, note: "An old tab" })).toMatchObject({
      error: { code: "RECORD_CHANGED" },
    });
    const live = await db.paymentPlan.findFirst({ where: { status: "live" } });
    await endStaffPaymentPlan(sam, id, { reference: live.reference, note: "Moved away" });
    expect(await db.paymentPlan.count({ where: { status: "ended" } })).toBe(2);
  },
);

test("a plan is rejected if the balance changed, or its amount does not clear it", async ({
  sam,
  id,
  db,
}) => {
  expect(
    await createStaffPaymentPlan(sam, id, buildPlanInput({ monthlyMinor: 10_00 })),
  ).toMatchObject(toFieldError("monthly"));
  await postStaffLedgerEntry(sam, id, buildEntryInput("payment", 590_00));
  expect((await createStaffPaymentPlan(sam, id, buildPlanInput())).error.message).toContain(
    "from $600.00 to $10.00",
  );
  expect(
    await createStaffPaymentPlan(sam, id, buildPlanInput({ totalMinor: 10_00 })),
  ).toMatchObject(toFieldError("count"));
  expect(await db.paymentPlan.count()).toBe(0);
});
