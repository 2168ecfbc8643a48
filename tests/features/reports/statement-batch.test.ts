import { expect } from "vitest";
import { findAccount, findAccounts } from "@/lib/features/billing";
import { getPaymentLockKey } from "@/lib/features/payments";
import { loadStatementBatch, STATEMENT_BATCH_SIZE } from "@/lib/features/reports";
import { EMAIL, PHONE, test } from "../billing/fixtures";

const TODAY = "2027-03-01";

const listNumbers = (accounts) => accounts.map(({ number }) => number);

test("a batch has only accounts with no email and an open share", async ({
  db,
  openAccount,
  post,
}) => {
  await openAccount({ number: "1001" });
  await openAccount({ number: "1002", email: EMAIL });
  const insured = await openAccount({ number: "1003", owes: 10_00 });
  await post(insured, "payment", 10_00);
  await post(insured, "charge", 90_00, { charge: { insuranceMinor: 90_00 } });
  const batch = await loadStatementBatch({ db }, TODAY);
  expect(listNumbers(batch.printable)).toEqual(["1001"]);
  expect(batch).toMatchObject({ omitted: [], nextAfterNumber: null, remainingCount: 0 });
});

test("findAccounts returns the records of findAccount, in the batch's order", async ({
  db,
  openAccount,
}) => {
  const second = await openAccount({ number: "1002" });
  const first = await openAccount({ number: "1001" });
  const { printable } = await loadStatementBatch({ db }, TODAY);
  expect(await findAccounts({ db }, printable)).toMatchObject([
    await findAccount({ db }, first.id),
    await findAccount({ db }, second.id),
  ]);
});

test("accounts that must not be contacted are omitted, each with its reason", async ({
  db,
  openAccount,
}) => {
  const placedAt = new Date();
  const kinds = ["dispute", "hardship", "attorney", "bankruptcy", "import_review", "stop_contact"];
  for (const [index, kind] of kinds.entries()) {
    const { id } = await openAccount({
      number: `100${index}`,
      phone: kind === "stop_contact" ? PHONE : null,
    });
    await db.hold.create({ data: { accountId: id, kind, reason: "Test", placedAt } });
  }
  await openAccount({ number: "2001", phone: PHONE });
  const stopped = await openAccount({ number: "2002" });
  await db.contactStop.create({ data: { accountId: stopped.id, channel: "email", placedAt } });
  const unsettled = await openAccount({ number: "2003" });
  await db.case.create({
    data: {
      ...{
        reference: "CASE-1",
        lockKey: getPaymentLockKey(unsettled.id),
        kind: "difference",
        actor: "system",
      },
      ...{
        title: "Payment",
        customerName: "Jordan Lee",
        cause: "Test",
        urgency: "needs_person",
        openedAt: placedAt,
      },
    },
  });
  const released = await openAccount({ number: "3001" });
  await db.hold.create({
    data: {
      accountId: released.id,
      kind: "attorney",
      reason: "Test",
      placedAt,
      liftedAt: placedAt,
    },
  });

  const { printable, omitted } = await loadStatementBatch({ db }, TODAY);
  expect(listNumbers(printable)).toEqual(["3001"]);
  expect(omitted.map(({ reasons }) => reasons.join())).toEqual([
    ...kinds,
    "stop_contact",
    "stop_contact",
    "unknown_payment",
  ]);
});

test("a payment between two batches makes the second skip no account", async ({
  db,
  openAccount,
  post,
}) => {
  const accounts = [];
  for (let index = 0; index < STATEMENT_BATCH_SIZE + 2; index++)
    accounts.push(await openAccount({ number: String(1000 + index), owes: 10_00 }));
  const first = await loadStatementBatch({ db }, TODAY);
  await post(accounts[0], "payment", 10_00);
  const second = await loadStatementBatch({ db }, TODAY, first.nextAfterNumber);
  expect(listNumbers([...first.printable, ...second.printable])).toEqual(listNumbers(accounts));
  expect([first.remainingCount, second.nextAfterNumber]).toEqual([2, null]);
});
