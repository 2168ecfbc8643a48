import { expect } from "vitest";
import { formatClaimCode } from "@/lib/features/billing/accounts/account-identifiers";
import { emailReceipt } from "@/lib/features/billing/checkout/email-receipt";
import { loadReceipt } from "@/lib/features/billing/checkout/load-receipt";
import { placeStaffHold } from "@/lib/features/billing/holds/staff-hold-commands";
import { postStaffLedgerEntry } from "@/lib/features/billing/ledger/staff-ledger-commands";
import { voidLedgerEntry } from "@/lib/features/billing/ledger/void-ledger-entry";
import { runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { buildEntryInput } from "../../billing/staff-fixtures";
import { test, toCash } from "./fixtures";

const listLines = ({ sections }) =>
  sections
    .flatMap(({ rows, total }) => (total ? [...rows, total] : rows))
    .map(({ label, amount, detail }) => [label, amount, detail].filter(Boolean).join(" | "));

test("a receipt shows the visit, each payment and what remains, and is emailed once for each request", async ({
  app,
  db,
  smtp,
  frontDesk,
  appointment,
  checkOut,
  getReceiptText,
}) => {
  const { data } = await checkOut(appointment, {
    ...{ amountMinor: 900_00, insuranceMinor: 720_00, description: "Crown", emailsReceipt: true },
    payments: [toCash(100_00), { method: "check", amountMinor: 50_00, checkNumber: "1042" }],
  });
  const text = await getReceiptText(data.receiptId);
  expect(Object.fromEntries(text.facts)).toMatchObject({
    For: "Ana Silva",
    Visit: expect.stringContaining("Check-up with Dr. Rivera"),
    "Taken by": "Sam Patel",
  });
  expect(listLines(text)).toEqual([
    "Cash | $100.00",
    "Check 1042 | $50.00",
    "Total paid | $150.00",
    "Charge | $900.00",
    "Expected from insurance | -$720.00",
    "Paid so far | -$150.00",
    "Left to pay | $30.00 | $30.00 due Mar 31, 2027",
  ]);
  for (const { id } of await db.ledgerEntry.findMany())
    expect(await getReceiptText(id)).toEqual(text);

  for (let run = 0; run < 2; run++)
    await emailReceipt(frontDesk.getContext(), data.receiptId, { nonce: "same" });
  await runDueJobs(app.jobs);
  const emails = smtp.messages.filter(({ subject }) => subject.startsWith("Receipt"));
  expect(emails).toHaveLength(2);
  expect(emails[0].text).toContain("Check 1042: $50.00");
  expect(emails[0].text).toContain(formatClaimCode((await db.account.findFirst()).claimCode));
});

test("a voided payment's receipt says so, and shows its corrected amount", async ({
  db,
  frontDesk,
  appointment,
  checkOut,
  getReceiptText,
}) => {
  const { data } = await checkOut(appointment, { payments: [toCash(85_00)] });
  async function voidPayment(correctedMinor) {
    const where = { type: "payment", correction: null, correctsId: null };
    const { id: entryId, accountId } = await db.ledgerEntry.findFirstOrThrow({ where });
    const input = { entryId, correctedMinor, note: "Typo", nonce: entryId };
    await voidLedgerEntry(frontDesk.getContext(), accountId, input);
    return getReceiptText(data.receiptId);
  }
  const corrected = await voidPayment(58_00);
  expect(corrected).toMatchObject({
    title: "Receipt",
    warnings: ["The payment of $85.00 was voided on Mar 1, 2027."],
  });
  expect(listLines(corrected)).toContain("Total paid | $58.00");
  const voided = await voidPayment(undefined);
  expect(voided.title).toBe("Voided receipt");
  expect(listLines(voided)).toContain("Total paid | $0.00");
});

test("a payment from the account page has a receipt, which asks for nothing in bankruptcy", async ({
  db,
  frontDesk,
  openOverdueAccount,
  getReceiptText,
}) => {
  const accountId = await openOverdueAccount(100_00);
  const context = frontDesk.getContext();
  const input = buildEntryInput("payment", 40_00, { method: "terminal" });
  await postStaffLedgerEntry(context, accountId, input);
  const [charge, payment] = await db.ledgerEntry.findMany({ orderBy: { id: "asc" } });
  expect(await loadReceipt(context, charge.id)).toBeNull();
  expect(listLines(await getReceiptText(payment.id))).toEqual([
    "At the front desk | $40.00 | Card terminal",
    "Total paid | $40.00",
    "Overdue | $60.00",
    "Total to pay | $60.00",
  ]);
  await placeStaffHold(context, accountId, { kind: "bankruptcy", reason: "x", amountMinor: null });
  const text = await getReceiptText(payment.id);
  expect(listLines(text)).toHaveLength(2);
  expect(text.closing).toContain("not a request to pay");
});
