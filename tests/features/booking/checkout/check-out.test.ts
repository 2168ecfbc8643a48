import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { coerceFormValue, DEFAULT_LOCALE } from "@/app/_server/parse-form";
import { createCheckoutSchema } from "@/app/api/staff/appointments/_checkout-schemas";
import { loadAccountPayer } from "@/lib/features/billing/checkout/payer";
import { findCharge } from "@/lib/features/billing/ledger/charge-repository";
import { postInsurance } from "@/lib/features/billing/ledger/post-insurance";
import { voidLedgerEntry } from "@/lib/features/billing/ledger/void-ledger-entry";
import { createStaffPaymentPlan } from "@/lib/features/billing/plans/staff-plan-commands";
import { checkOutAppointment } from "@/lib/features/booking/checkout/check-out-appointment";
import { voidAppointmentCharge } from "@/lib/features/booking/checkout/void-appointment-charge";
import { previewOutreach } from "@/lib/features/outreach/preview-outreach";
import { isPostgresServer } from "@/tests/support/database";
import { createTestUser } from "@/tests/support/sign-up";
import { bookCheckup, TUESDAY } from "../fixtures";
import { insertTestAccount, MONDAY } from "../front-desk/fixtures";
import { buildCheckoutInput, test as base, toCash } from "./fixtures";

const test = base.extend(
  "voidCharge",
  ({ frontDesk, appointment }) =>
    (chargeId, voidsPayments = false) =>
      voidAppointmentCharge(frontDesk.getContext(), appointment.reference, {
        ...{ chargeId, voidsPayments, note: "Mistyped", nonce: randomUUID() },
      }),
);

test("a new patient pays 180 of 900, and owes 120 in 30 days once insurance pays 600 of 720", async ({
  db,
  clock,
  frontDesk,
  appointment,
  checkOut,
  loadDetails,
  getAllocation,
}) => {
  const { guarantor } = await loadDetails();
  expect(guarantor).toMatchObject({ holderName: "Ana Silva", account: null });
  await checkOut(appointment, {
    ...{ amountMinor: 900_00, insuranceMinor: 720_00, guarantorId: guarantor.id },
    payments: [{ method: "terminal", amountMinor: 180_00 }],
  });
  expect(await getAllocation()).toMatchObject({ payableMinor: 0, insurancePendingMinor: 720_00 });
  const { liveCharge, appointment: updated } = await loadDetails();
  expect(updated.status).toBe("done");

  const { id: chargeId, accountId } = liveCharge;
  const { version } = await findCharge({ db }, accountId, chargeId);
  await postInsurance(frontDesk.getContext(), accountId, {
    ...{ chargeId, version, nonce: "n", description: "Insurer", effectiveDate: MONDAY },
    ...{ paidMinor: 600_00, stillExpectedMinor: 0, writeOffMinor: 0, dueDate: "2027-03-31" },
  });
  expect((await getAllocation()).amountsDue).toEqual([
    { dueDate: "2027-03-31", amountMinor: 120_00 },
  ]);
  const countReminders = async (date) => {
    clock.set(`${date}T16:00Z`);
    return (await previewOutreach(frontDesk.getContext(), "email")).count;
  };
  expect([await countReminders("2027-03-31"), await countReminders("2027-04-05")]).toEqual([0, 1]);
});

test("a split payment pays this charge first, and its excess pays the older one", async ({
  appointment,
  checkOut,
  openOverdueAccount,
  getAllocation,
}) => {
  await openOverdueAccount(100_00);
  await checkOut(appointment, {
    payments: [toCash(50_00), { method: "check", amountMinor: 75_00, checkNumber: "1042" }],
  });
  expect((await getAllocation()).amountsDue).toEqual([
    { dueDate: "2027-02-03", amountMinor: 60_00 },
  ]);
});

test("with a live plan, the excess pays the next installment", async ({
  frontDesk,
  appointment,
  checkOut,
  openOverdueAccount,
  getAllocation,
}) => {
  await createStaffPaymentPlan(frontDesk.getContext(), await openOverdueAccount(570_00), {
    ...{ count: 3, monthlyMinor: null, firstDate: MONDAY, totalMinor: 570_00 },
    ...{ replaces: null, note: "By phone", nonce: "n" },
  });
  await checkOut(appointment, { payments: [toCash(275_00)] });
  const { plan, outsidePlanMinor } = await getAllocation();
  expect(outsidePlanMinor).toBe(0);
  expect(plan.installments.map(({ remainingMinor }) => remainingMinor)).toEqual([
    0, 190_00, 190_00,
  ]);
});

test("a free visit opens no account, and its stale form posts nothing", async ({
  db,
  appointment,
  checkOut,
  loadDetails,
  expectRejection,
}) => {
  expect((await checkOut(appointment, { amountMinor: 0 })).data.receiptId).toBeNull();
  expect([(await loadDetails()).appointment.status, await db.account.count()]).toEqual(["done", 0]);
  await expectRejection(() => checkOut(appointment), { code: "CHANGED" });
});

test("the form names the account that a child's first charge opens", async ({
  db,
  clock,
  customer,
  checkOut,
  appointment,
  loadDetails,
}) => {
  await bookCheckup(await customer("Jordan Lee"));
  const { userId } = await db.person.findFirstOrThrow({ where: { name: "Jordan Lee" } });
  await db.person.update({ where: { id: appointment.personId }, data: { userId } });
  clock.set(`${TUESDAY}T12:00-05:00`);
  const { guarantor } = await loadDetails();
  expect(guarantor).toMatchObject({ holderName: "Jordan Lee", account: null });
  // The parent's checkout opens the account while the child's form is open.
  await checkOut(await db.appointment.findFirstOrThrow({ where: { person: { isSelf: true } } }));
  expect((await checkOut(appointment, { guarantorId: guarantor.id })).ok).toBe(true);
  expect(await db.account.findMany()).toMatchObject([{ lastName: "Lee", balanceMinor: 170_00 }]);
});

test("a rejected checkout changes nothing, and opens no account", async ({
  db,
  clock,
  frontDesk,
  appointment,
  checkOut,
  expectRejection,
}) => {
  const expectError = (row, overrides, error) =>
    expectRejection(() => checkOut(row, overrides), error);
  await expectError(appointment, { insuranceMinor: 85_01 }, { fields: [{ field: "insurance" }] });
  await expectError(appointment, { accountId: "unknown" }, { code: "NOT_FOUND" });
  const tomorrow = await frontDesk.book();
  await expectError(tomorrow, {}, { code: "UNCHANGED" });
  await expectError(await frontDesk.cancel(tomorrow), {}, { code: "CANCELLED" });
  const rescheduled = await frontDesk.reschedule(appointment, { date: MONDAY, time: "11:00" });
  await expectError(appointment, {}, { code: "CHANGED" });

  const { id: accountId } = await insertTestAccount(db, "00042");
  await db.person.update({ where: { id: appointment.personId }, data: { accountId } });
  await expectError(rescheduled, { guarantorId: appointment.personId }, { code: "CHANGED" });
  await expectError(
    rescheduled,
    { emailsReceipt: true },
    { message: expect.stringContaining("no email address") },
  );
  clock.set(`${MONDAY}T12:00-05:00`);
  await expectError(await frontDesk.setStatus(rescheduled, "no_show"), {}, { code: "CHANGED" });
});

test("a mistyped account shows its holder first, links nobody, and can be voided and posted again", async ({
  db,
  frontDesk,
  appointment,
  checkOut,
  voidCharge,
  loadDetails,
  getAllocation,
  getReceiptText,
}) => {
  await insertTestAccount(db, "00042");
  const { data: stranger } = await loadAccountPayer(frontDesk.getContext(), "00042");
  expect(stranger).toMatchObject({ holderName: "Robin Vale", isGuarantor: false });
  const payments = [toCash(20_00)];
  const { data } = await checkOut(appointment, { accountId: stranger.id, payments });
  expect(JSON.stringify(await getReceiptText(data.receiptId))).not.toMatch(/statement code|00042/);
  expect(await db.person.count({ where: { accountId: stranger.id } })).toBe(0);

  expect((await voidCharge((await loadDetails()).liveCharge.id, true)).ok).toBe(true);
  expect(await getAllocation(stranger.id)).toMatchObject({ balanceMinor: 0, chargeCount: 0 });
  await checkOut((await loadDetails()).appointment, { payments });
  expect((await loadDetails()).guarantor).toMatchObject({
    holderName: "Ana Silva",
    account: { state: { payableMinor: 65_00 } },
  });
});

test("a payment that outlives its charge is a credit, and pays the next checkout", async ({
  appointment,
  checkOut,
  voidCharge,
  loadDetails,
  getAllocation,
  expectRejection,
}) => {
  await checkOut(appointment, { payments: [toCash(85_00)] });
  const { liveCharge, appointment: updated } = await loadDetails();
  await expectRejection(() => checkOut(updated), { code: "CHANGED" });
  await voidCharge(liveCharge.id);
  expect(await getAllocation()).toMatchObject({ creditMinor: 85_00 });
  await expectRejection(() => checkOut(appointment), { code: "CHANGED" });
  await checkOut(updated, { amountMinor: 100_00 });
  expect(await getAllocation()).toMatchObject({ creditMinor: 0, payableMinor: 15_00 });
  await expectRejection(() => voidCharge(liveCharge.id, true), { code: "CHANGED" });
});

test("a charge with a corrected amount is still the appointment's, and support cannot void it later", async ({
  clock,
  frontDesk,
  appointment,
  checkOut,
  voidCharge,
  loadDetails,
  expectRejection,
}) => {
  await checkOut(appointment, { payments: [toCash(85_00)] });
  const { id: entryId, accountId } = (await loadDetails()).liveCharge;
  const input = { entryId, note: "Typo", nonce: "n", correctedMinor: 95_00 };
  await voidLedgerEntry(frontDesk.getContext(), accountId, input);
  const { liveCharge, appointment: updated } = await loadDetails();
  expect(liveCharge.amountMinor).toBe(95_00);
  await expectRejection(() => checkOut(updated), { code: "CHANGED" });
  clock.set("2027-03-03T12:00Z");
  await expectRejection(() => voidCharge(liveCharge.id, true), { code: "FORBIDDEN" });
});

test("a double click posts once, and gets the same receipt", async ({
  db,
  appointment,
  checkOut,
}) => {
  const input = { nonce: "same", payments: [toCash(85_00)] };
  const results = await Promise.all([checkOut(appointment, input), checkOut(appointment, input)]);
  expect(results).toEqual([expect.objectContaining({ ok: true }), results[0]]);
  expect(await db.ledgerEntry.count()).toBe(2);
});

test.runIf(isPostgresServer)(
  "of racing receptionists one checks out, whichever accounts they chose",
  async ({ db, frontDesk, appointment }) => {
    const actor = await createTestUser(db, { name: "Kim Ito", role: "support" });
    const { id } = await insertTestAccount(db, "00042");
    const contexts = [frontDesk.getContext(), { ...frontDesk.getContext(), actor }];
    const results = await Promise.all(
      contexts.flatMap((context) =>
        [undefined, id, undefined].map((accountId) => {
          const input = buildCheckoutInput(appointment, { accountId, payments: [toCash(5_00)] });
          return checkOutAppointment(context, appointment.reference, input);
        }),
      ),
    );
    expect(results.map(({ error }) => error?.code ?? "OK").sort()).toEqual([
      ...Array(5).fill("CHANGED"),
      "OK",
    ]);
    expect([await db.charge.count(), await db.ledgerEntry.count()]).toEqual([1, 2]);
    expect(await db.account.count({ where: { id: { not: id }, balanceMinor: 0 } })).toBe(0);
  },
);

test.runIf(isPostgresServer)(
  "of a checkout and a cancellation that race, one happens",
  async ({ db, frontDesk, appointment, checkOut, loadDetails }) => {
    await Promise.all([checkOut(appointment), frontDesk.cancel(appointment)]);
    const { status } = (await loadDetails()).appointment;
    expect([status, await db.charge.count()]).toBeOneOf([
      ["done", 1],
      ["cancelled", 0],
    ]);
  },
);

test.for([
  [{ check: "20" }, "checkNumber"],
  [{ checkNumber: "1042" }, "check"],
  [{ cash: "-5" }, "cash"],
  [{ amount: "" }, "amount"],
  [{ dueDate: "1969-01-01" }, "dueDate"],
])("the form rejects %o", ([fields, field]) => {
  const form = { nonce: "n", revision: "0", amount: "85", cash: "", ...fields };
  const { error } = coerceFormValue(createCheckoutSchema(DEFAULT_LOCALE)).safeParse(form);
  expect(error.issues.map(({ path }) => path.join())).toEqual([field]);
});
