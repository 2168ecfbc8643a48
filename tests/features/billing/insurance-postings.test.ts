import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { postInsurance } from "@/lib/features/billing/ledger/post-insurance";
import { updateCharge } from "@/lib/features/billing/ledger/update-charge";
import { SUCCESS } from "@/lib/shared/result";
import { DAY_MS } from "@/lib/shared/time/units";
import { isPostgresServer } from "@/tests/support/database";
import { test as base, toFieldError } from "./ledger-fixtures";
import { runFiveConcurrently, TODAY } from "./staff-fixtures";

const DUE_DATE = "2027-03-31";

const test = base
  /** $900, with $720 expected from insurance and $180 paid. Its due date has passed. */
  .extend("chargeId", async ({ postEntry }) => {
    const charge = { dueDate: "2027-02-03", insuranceMinor: 720_00 };
    const chargeId = await postEntry("charge", 900_00, { effectiveDate: "2027-01-04", charge });
    await postEntry("payment", 180_00, { target: { kind: "charges", chargeIds: [chargeId] } });
    return chargeId;
  })
  .extend("buildPosting", ({ chargeId, getCharge }) => async (paidMinor, overrides = {}) => ({
    ...{ chargeId, paidMinor, stillExpectedMinor: 0, writeOffMinor: 0, description: "Insurer" },
    ...{ effectiveDate: TODAY, dueDate: DUE_DATE, nonce: randomUUID() },
    version: (await getCharge(chargeId)).version,
    ...overrides,
  }))
  .extend(
    "post",
    ({ id, buildPosting }) =>
      async (context, paidMinor, overrides) =>
        postInsurance(context, id, await buildPosting(paidMinor, overrides)),
  )
  .extend(
    "getPostingId",
    ({ db }) =>
      async () =>
        (
          await db.ledgerEntry.findFirst({
            where: { type: "insurance", correctsId: null, correction: null },
          })
        ).id,
  );

const toOwedState = (amountMinor) => ({
  balanceMinor: amountMinor,
  overdueMinor: 0,
  insurancePendingMinor: 0,
  amountsDue: [{ dueDate: DUE_DATE, amountMinor }],
});

test("$600 of an expected $720 moves $120 to the customer, once", async ({
  sam,
  id,
  buildPosting,
  getState,
}) => {
  const form = await buildPosting(600_00);
  for (let attempt = 0; attempt < 2; attempt++)
    expect(await postInsurance(sam, id, form)).toEqual(SUCCESS);
  const secondTab = { ...form, nonce: randomUUID() };
  expect((await postInsurance(sam, id, secondTab)).error.code).toBe("RECORD_CHANGED");
  expect(await getState()).toMatchObject(toOwedState(120_00));
});

test.runIf(isPostgresServer)(
  "five racing tabs post once",
  async ({ sam, id, buildPosting, getState }) => {
    const form = await buildPosting(100_00);
    const results = await runFiveConcurrently(() =>
      postInsurance(sam, id, { ...form, nonce: randomUUID() }),
    );
    expect(results.filter(({ ok }) => ok)).toHaveLength(1);
    expect(await getState()).toMatchObject(toOwedState(620_00));
  },
);

test("a late payment lowers what a denial moved to the customer", async ({
  sam,
  owner,
  post,
  getState,
}) => {
  await post(sam, 0);
  expect(await getState()).toMatchObject(toOwedState(720_00));
  expect(await post(sam, 0)).toMatchObject(toFieldError("amount"));
  await post(owner, 600_00, { writeOffMinor: 20_00 });
  expect(await getState()).toMatchObject(toOwedState(100_00));
});

test("a part stays expected from a second insurer", async ({ sam, post, getState }) => {
  await post(sam, 500_00, { stillExpectedMinor: 150_00 });
  expect(await getState()).toMatchObject({ payableMinor: 70_00, insurancePendingMinor: 150_00 });
  await post(sam, 100_00);
  expect(await getState()).toMatchObject(toOwedState(120_00));
});

test("a payment beyond the estimate leaves the customer a credit", async ({
  sam,
  post,
  getState,
}) => {
  await post(sam, 800_00);
  expect(await getState()).toMatchObject({ balanceMinor: -80_00, creditMinor: 80_00 });
});

test("amounts beyond the claim are rejected", async ({ owner, post, getState }) => {
  const before = await getState();
  expect(await post(owner, 900_01)).toMatchObject(toFieldError("amount"));
  expect(await post(owner, 600_00, { stillExpectedMinor: 120_01 })).toMatchObject(
    toFieldError("stillExpected"),
  );
  expect(
    await post(owner, 600_00, { stillExpectedMinor: 100_00, writeOffMinor: 20_01 }),
  ).toMatchObject(toFieldError("writeOff"));
  expect(await getState()).toEqual(before);
});

test("only an owner posts a contractual write-off, which is voided with its posting", async ({
  sam,
  owner,
  post,
  voidEntry,
  getPostingId,
  getState,
}) => {
  const before = await getState();
  expect((await post(sam, 600_00, { writeOffMinor: 100_00 })).error.code).toBe("FORBIDDEN");
  expect(await getState()).toEqual(before);
  await post(owner, 600_00, { writeOffMinor: 100_00 });
  expect((await voidEntry(sam, await getPostingId())).error.code).toBe("FORBIDDEN");
  expect(await getState()).toMatchObject(toOwedState(20_00));
  await voidEntry(owner, await getPostingId(), { correctedMinor: 560_00 });
  expect(await getState()).toMatchObject(toOwedState(60_00));
  await voidEntry(owner, await getPostingId());
  expect(await getState()).toEqual(before);
});

test("voiding a denial restores the claim", async ({
  sam,
  post,
  voidEntry,
  getPostingId,
  getState,
}) => {
  await post(sam, 0);
  expect(await voidEntry(sam, await getPostingId())).toEqual(SUCCESS);
  expect(await getState()).toMatchObject({ payableMinor: 0, insurancePendingMinor: 720_00 });
});

test("a settled claim's estimate cannot change", async ({
  sam,
  id,
  chargeId,
  post,
  getCharge,
  getState,
}) => {
  await post(sam, 600_00);
  const { version, dueDate } = await getCharge(chargeId);
  const form = { chargeId, version, dueDate, insuranceClaimMinor: 50_00 };
  expect(await updateCharge(sam, id, form)).toMatchObject(toFieldError("insurance"));
  expect(await getState()).toMatchObject(toOwedState(120_00));
});

test("a charge with a posting is voided only with a corrected amount, which keeps its postings and payments", async ({
  sam,
  chargeId,
  post,
  postEntry,
  voidEntry,
  listCharges,
}) => {
  await postEntry("charge", 40_00, {
    effectiveDate: "2027-01-01",
    charge: { dueDate: "2027-01-02" },
  });
  await post(sam, 600_00);
  const before = await listCharges();
  expect((await voidEntry(sam, chargeId)).error.code).toBe("RECORD_CHANGED");
  expect(await listCharges()).toEqual(before);

  await voidEntry(sam, chargeId, { correctedMinor: 950_00 });
  await voidEntry(sam, (await listCharges())[0].id, { correctedMinor: 920_00 });
  const charges = await listCharges();
  expect(charges).toMatchObject([
    {
      amountMinor: 920_00,
      dueDate: "2027-02-03",
      insurancePaidMinor: 600_00,
      paidMinor: 180_00,
      openMinor: 140_00,
    },
    { openMinor: 40_00 },
  ]);
  expect((await voidEntry(sam, charges[0].id)).error.code).toBe("RECORD_CHANGED");
});

test("after a day, support cannot raise an estimate or remove a due date", async ({
  sam,
  owner,
  id,
  postEntry,
  getCharge,
  getState,
}) => {
  const chargeId = await postEntry("charge", 500_00);
  const now = sam.now + DAY_MS;
  const { version, dueDate } = await getCharge(chargeId);
  const form = { chargeId, version, dueDate, insuranceClaimMinor: 500_00 };
  expect(await updateCharge({ ...sam, now }, id, form)).toMatchObject(toFieldError("insurance"));
  expect(
    await updateCharge({ ...sam, now }, id, { ...form, dueDate: null, insuranceClaimMinor: 0 }),
  ).toMatchObject(toFieldError("dueDate"));
  expect(await getState()).toMatchObject(toOwedState(500_00));
  expect(await updateCharge({ ...owner, now }, id, form)).toEqual(SUCCESS);
});

test("after a day, only an owner voids a denial", async ({
  sam,
  owner,
  post,
  voidEntry,
  getPostingId,
  getState,
}) => {
  await post(sam, 0);
  const now = sam.now + DAY_MS;
  expect((await voidEntry({ ...sam, now }, await getPostingId())).error.code).toBe("FORBIDDEN");
  expect(await getState()).toMatchObject(toOwedState(720_00));
  expect(await voidEntry({ ...owner, now }, await getPostingId())).toEqual(SUCCESS);
});

test("a corrected posting cannot exceed its corrected charge", async ({
  sam,
  chargeId,
  post,
  voidEntry,
  getPostingId,
  getState,
}) => {
  await post(sam, 600_00);
  await voidEntry(sam, chargeId, { correctedMinor: 950_00 });
  const before = await getState();
  const correctPosting = async (correctedMinor) =>
    voidEntry(sam, await getPostingId(), { correctedMinor });
  expect(await correctPosting(950_01)).toMatchObject(toFieldError("correctedAmount"));
  expect(await getState()).toEqual(before);
  expect(await correctPosting(950_00)).toEqual(SUCCESS);
});

test("a corrected charge cannot be below its insurance and write-offs", async ({
  sam,
  owner,
  chargeId,
  post,
  voidEntry,
  getState,
}) => {
  await post(owner, 600_00, { writeOffMinor: 120_00 });
  const before = await getState();
  expect(await voidEntry(sam, chargeId, { correctedMinor: 719_99 })).toMatchObject(
    toFieldError("correctedAmount"),
  );
  expect(await getState()).toEqual(before);
});

test("a higher corrected payment after a denial lowers its write-off", async ({
  db,
  owner,
  post,
  voidEntry,
  getState,
}) => {
  await post(owner, 0);
  await post(owner, 600_00, { writeOffMinor: 120_00 });
  const posting = await db.ledgerEntry.findFirst({ where: { amountMinor: -600_00 } });
  expect(await voidEntry(owner, posting.id, { correctedMinor: 700_00 })).toEqual(SUCCESS);
  expect(await getState()).toMatchObject({ balanceMinor: 0, creditMinor: 0 });
});

test("an edited due date postpones a shortfall, and never advances it", async ({
  sam,
  id,
  chargeId,
  post,
  getCharge,
  getState,
}) => {
  await post(sam, 600_00);
  for (const [dueDate, expectedDate] of [
    ["2027-05-01", "2027-05-01"],
    ["2027-02-10", DUE_DATE],
  ]) {
    const { version } = await getCharge(chargeId);
    const form = { chargeId, version, dueDate, insuranceClaimMinor: 0 };
    expect(await updateCharge(sam, id, form)).toEqual(SUCCESS);
    expect((await getState()).amountsDue).toEqual([{ dueDate: expectedDate, amountMinor: 120_00 }]);
  }
});
