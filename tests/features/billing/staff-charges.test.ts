import { randomUUID } from "node:crypto";
import { describe, expect } from "vitest";
import { createAccount } from "@/lib/features/billing/accounts/create-account";
import { getAccountOverview } from "@/lib/features/billing/accounts/get-account-overview";
import { updateAccount } from "@/lib/features/billing/accounts/update-account";
import { findCharge } from "@/lib/features/billing/ledger/charge-repository";
import { postStaffLedgerEntry } from "@/lib/features/billing/ledger/staff-ledger-commands";
import { updateCharge } from "@/lib/features/billing/ledger/update-charge";
import { createStaffPaymentPlan } from "@/lib/features/billing/plans/staff-plan-commands";
import { saveSettings } from "@/lib/platform/settings/business-settings";
import { SUCCESS } from "@/lib/shared/result";
import { DAY_MS } from "@/lib/shared/time/units";
import { test, toFieldError } from "./ledger-fixtures";
import { ACCOUNT_DETAILS, buildAccountInput, buildEntryInput, TODAY } from "./staff-fixtures";

async function recordPlan(context, id, totalMinor) {
  const plan = { count: 3, monthlyMinor: null, firstDate: TODAY, totalMinor, replaces: null };
  const input = { ...plan, note: "By phone", nonce: randomUUID() };
  expect(await createStaffPaymentPlan(context, id, input)).toEqual(SUCCESS);
  return context.db.paymentPlan.findFirst({ where: { accountId: id } });
}

describe("a charge", () => {
  test("is due `dueDays` after it is posted", async ({ db, postEntry, getCharge }) => {
    await saveSettings(db, { dueDays: 14 });
    const chargeId = await postEntry("charge", 85_00, { effectiveDate: "2027-01-10" });
    expect((await getCharge(chargeId)).dueDate).toBe("2027-03-15");
  });

  test("takes a person of its own account only", async ({ db, sam, id, postEntry, getCharge }) => {
    const child = await db.person.create({ data: { name: "Robin Lee", accountId: id } });
    const stranger = await db.person.create({ data: { name: "Pat Doe" } });
    const entryCount = await db.ledgerEntry.count();
    for (const [field, charge] of [
      ["personId", { personId: stranger.id }],
      ["insurance", { insuranceMinor: 85_01 }],
      ["dueDate", { dueDate: "2027-02-28" }],
    ]) {
      const input = buildEntryInput("charge", 85_00, { charge });
      expect(await postStaffLedgerEntry(sam, id, input)).toMatchObject(toFieldError(field));
    }
    expect(await db.ledgerEntry.count()).toBe(entryCount);
    const chargeId = await postEntry("charge", 85_00, { charge: { personId: child.id } });
    expect((await getCharge(chargeId)).personId).toBe(child.id);
  });

  test("is edited once from two tabs", async ({ db, sam, id, postEntry, getCharge, getState }) => {
    const chargeId = await postEntry("charge", 100_00);
    const { version } = await getCharge(chargeId);
    const form = { chargeId, version, dueDate: "2027-05-01", insuranceClaimMinor: 70_00 };
    expect(await updateCharge(sam, id, form)).toEqual(SUCCESS);
    expect(await updateCharge(sam, id, form)).toEqual(SUCCESS);
    expect(await updateCharge(sam, id, { ...form, dueDate: "2027-06-01" })).toMatchObject({
      error: { code: "RECORD_CHANGED" },
    });
    expect((await getState()).amountsDue).toEqual([{ dueDate: "2027-05-01", amountMinor: 30_00 }]);
    expect(await db.domainEvent.findMany({ where: { type: "charge.edited" } })).toMatchObject([
      { payload: { dueDate: { to: "2027-05-01" }, insuranceMinor: { from: 0, to: 70_00 } } },
    ]);
  });

  test("never becomes overdue by a lower estimate", async ({ sam, id, postEntry, getCharge }) => {
    const charge = { dueDate: "2027-02-01", insuranceMinor: 80_00 };
    const chargeId = await postEntry("charge", 80_00, { effectiveDate: "2027-01-01", charge });
    const before = await getCharge(chargeId);
    const form = { chargeId, version: before.version, dueDate: charge.dueDate };
    expect(await updateCharge(sam, id, { ...form, insuranceClaimMinor: 0 })).toMatchObject(
      toFieldError("dueDate"),
    );
    expect(await updateCharge(sam, id, { ...form, insuranceClaimMinor: 80_01 })).toMatchObject(
      toFieldError("insurance"),
    );
    expect(await getCharge(chargeId)).toEqual(before);
  });

  test("that opened the account takes the `dueDate` of the details form", async ({ sam, db }) => {
    const { id } = (await createAccount(sam, buildAccountInput())).data;
    await postStaffLedgerEntry(sam, id, buildEntryInput("charge", 85_00));
    await updateAccount(sam, id, { ...ACCOUNT_DETAILS, dueDate: "2027-02-03" });
    const charges = await db.charge.findMany({ orderBy: { dueDate: "asc" } });
    expect(charges.map(({ dueDate }) => dueDate)).toEqual(["2027-02-03", "2027-03-31"]);
  });
});

describe("a payment", () => {
  test("pays the charges that it names", async ({ postEntry, getState }) => {
    await postEntry("charge", 100_00, {
      effectiveDate: "2027-01-01",
      charge: { dueDate: "2027-02-01" },
    });
    const chargeIds = [await postEntry("charge", 85_00)];
    await postEntry("payment", 85_00, { target: { kind: "charges", chargeIds } });
    expect(await getState()).toMatchObject({ overdueMinor: 100_00, nextAmountDue: null });
  });

  test("cannot name a charge or a plan of another account", async ({ sam, id, db }) => {
    const other = (await createAccount(sam, buildAccountInput({ number: "9999" }))).data;
    const plan = await recordPlan(sam, other.id, 600_00);
    const charge = await db.charge.findFirst();
    for (const target of [
      { kind: "charges", chargeIds: [charge.id] },
      { kind: "charges", chargeIds: [] },
      { kind: "plan", paymentPlanId: plan.id },
    ]) {
      const input = buildEntryInput("payment", 10_00, { target });
      expect(await postStaffLedgerEntry(sam, id, input)).toMatchObject(toFieldError("applyTo"));
    }
    expect(await findCharge(sam, id, charge.id)).toBeNull();
    expect(await db.ledgerEntry.count({ where: { type: "payment" } })).toBe(0);
  });

  test("goes to the plan or outside it, as chosen", async ({ sam, id, postEntry, getState }) => {
    await postEntry("charge", 600_00);
    const plan = await recordPlan(sam, id, 600_00);
    await postEntry("charge", 85_00);
    await postEntry("payment", 85_00, { target: { kind: "oldest" } });
    expect(await getState()).toMatchObject({ outsidePlanMinor: 0, plan: { paidMinor: 0 } });
    const target = { kind: "plan", paymentPlanId: plan.id };
    const input = buildEntryInput("payment", 600_00, { target });
    // The repeat arrives after the plan has completed.
    for (let attempt = 0; attempt < 2; attempt++)
      expect(await postStaffLedgerEntry(sam, id, input)).toEqual(SUCCESS);
    expect(await getState()).toMatchObject({ balanceMinor: 0, plan: null });
  });
});

describe("a void with a corrected amount", () => {
  test.for([TODAY, "2027-02-20"])(
    "of cash on %s from 330.00 to 300.00 pays nothing on a later plan",
    async (effectiveDate, { db, sam, id, postEntry, voidEntry, getState }) => {
      await postEntry("charge", 900_00, { effectiveDate: "2027-02-01" });
      const paymentId = await postEntry("payment", 330_00, { method: "cash", effectiveDate });
      await recordPlan({ ...sam, now: sam.now + 1_000 }, id, 570_00);
      const later = { ...sam, now: sam.now + 2_000 };
      const input = { correctedMinor: 300_00, nonce: "void" };
      for (let attempt = 0; attempt < 2; attempt++)
        expect(await voidEntry(later, paymentId, input)).toEqual(SUCCESS);
      for (const change of [{ correctedMinor: 310_00 }, { nonce: "second tab" }])
        expect((await voidEntry(later, paymentId, { ...input, ...change })).ok).toBe(false);
      expect(await getState()).toMatchObject({
        balanceMinor: 600_00,
        outsidePlanMinor: 30_00,
        plan: { paidMinor: 0, remainingMinor: 570_00 },
      });
      expect(await db.ledgerEntry.findMany({ where: { amountMinor: -300_00 } })).toMatchObject([
        { method: "cash", effectiveDate },
      ]);
      await postStaffLedgerEntry(later, id, buildEntryInput("payment", 190_00));
      expect((await getState()).plan.paidMinor).toBe(190_00);
    },
  );

  test("keeps a charge on its plan", async ({ sam, id, postEntry, voidEntry, getState }) => {
    const chargeId = await postEntry("charge", 600_00);
    await recordPlan(sam, id, 600_00);
    await voidEntry(sam, chargeId, { correctedMinor: 500_00 });
    expect(await getState()).toMatchObject({
      outsidePlanMinor: 0,
      plan: { remainingMinor: 500_00 },
    });
  });

  test("by an owner does not let support void an old charge", async ({
    sam,
    owner,
    postEntry,
    voidEntry,
    getState,
    listCharges,
  }) => {
    const now = sam.now + 2 * DAY_MS;
    await voidEntry({ ...owner, now }, await postEntry("charge", 600_00), {
      correctedMinor: 500_00,
    });
    const [replacement] = await listCharges();
    expect((await voidEntry({ ...sam, now }, replacement.id)).error.code).toBe("FORBIDDEN");
    expect((await getState()).balanceMinor).toBe(500_00);
  });
});

test("a payment that names a voided charge pays the others", async ({
  sam,
  postEntry,
  voidEntry,
  getState,
}) => {
  await postEntry("charge", 50_00);
  const chargeId = await postEntry("charge", 85_00);
  await postEntry("payment", 85_00, { target: { kind: "charges", chargeIds: [chargeId] } });
  expect(await voidEntry(sam, chargeId)).toEqual(SUCCESS);
  expect(await getState()).toMatchObject({ payableMinor: 0, creditMinor: 35_00 });
});

test("the overview pages the charges and the ledger, and marks voided entries", async ({
  db,
  sam,
  id,
  voidEntry,
}) => {
  const rows = Array.from({ length: 60 }, (_, index) => ({
    id: `charge-${10 + index}`,
    accountId: id,
  }));
  const entry = {
    type: "charge",
    amountMinor: 1_00,
    description: "Visit",
    effectiveDate: "2027-01-04",
  };
  await db.ledgerEntry.createMany({
    data: rows.map((row) => ({
      ...row,
      ...entry,
      recordedAt: new Date(sam.now),
      sourceKey: row.id,
    })),
  });
  await db.charge.createMany({ data: rows });
  await voidEntry(sam, "charge-10");
  const first = await getAccountOverview(sam, id);
  const last = await getAccountOverview(sam, id, [], { chargePage: 2, ledgerPage: 2 });
  const pages = [first.charges, first.entries, last.charges, last.entries];
  expect(pages.map(({ rows, nextPage }) => [rows.length, nextPage])).toEqual([
    [50, 2],
    [50, 2],
    [9, null],
    [11, null],
  ]);
  expect(last.entries.rows.filter(({ isVoided }) => isVoided)).toMatchObject([{ id: "charge-10" }]);
});
