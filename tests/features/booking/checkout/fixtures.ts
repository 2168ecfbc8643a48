import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { getAccountWithSettings } from "@/lib/features/billing/accounts/account-snapshot";
import { describeReceipt } from "@/lib/features/billing/checkout/describe-receipt";
import { loadReceipt } from "@/lib/features/billing/checkout/load-receipt";
import { postStaffLedgerEntry } from "@/lib/features/billing/ledger/staff-ledger-commands";
import { checkOutAppointment } from "@/lib/features/booking/checkout/check-out-appointment";
import { loadAppointmentDetails } from "@/lib/features/booking/front-desk/load-appointment-details";
import { dumpBusinessRecords } from "@/tests/support/tables";
import { buildEntryInput } from "../../billing/staff-fixtures";
import { insertTestAccount, MONDAY, test as base } from "../front-desk/fixtures";

export const toCash = (amountMinor) => ({ method: "cash", amountMinor });

export const buildCheckoutInput = ({ revision, checkoutCount, priceMinor }, overrides = {}) => ({
  ...{ nonce: randomUUID(), revision, checkoutCount },
  ...{ amountMinor: priceMinor, insuranceMinor: 0, payments: [] },
  ...overrides,
});

export const test = base
  /** An 85.00 check-up at 10:00 today, for a person with no account. */
  .extend("appointment", async ({ frontDesk }) => {
    const { id } = await frontDesk.addPerson({ name: "Ana Silva", email: "ana@example.com" });
    return frontDesk.book({ personId: id, date: MONDAY });
  })
  .extend(
    "checkOut",
    ({ frontDesk }) =>
      (appointment, overrides = {}) =>
        checkOutAppointment(
          frontDesk.getContext(),
          appointment.reference,
          buildCheckoutInput(appointment, overrides),
        ),
  )
  .extend(
    "loadDetails",
    ({ frontDesk, appointment }) =>
      () =>
        loadAppointmentDetails(frontDesk.getContext(), appointment.reference),
  )
  /** Gives the appointment's person an account with one overdue charge, and returns its id. */
  .extend("openOverdueAccount", ({ db, frontDesk, appointment }) => async (amountMinor) => {
    const { id } = await insertTestAccount(db, "00042");
    await db.person.update({ where: { id: appointment.personId }, data: { accountId: id } });
    const terms = { effectiveDate: "2027-01-04", charge: { dueDate: "2027-02-03" } };
    const input = buildEntryInput("charge", amountMinor, terms);
    expect((await postStaffLedgerEntry(frontDesk.getContext(), id, input)).ok).toBe(true);
    return id;
  })
  /** Without `accountId`, there must be exactly one account. */
  .extend("getAllocation", ({ db }) => async (accountId?: string) => {
    const accounts = await db.account.findMany({ where: { id: accountId } });
    expect(accounts).toHaveLength(1);
    return (await getAccountWithSettings(db, accounts[0].id)).account.allocation;
  })
  .extend(
    "getReceiptText",
    ({ frontDesk }) =>
      async (entryId) =>
        describeReceipt(await loadReceipt(frontDesk.getContext(), entryId), "/billing"),
  )
  /** Asserts that `runCommand` fails with `error` and changes nothing. */
  .extend("expectRejection", ({ db }) => async (runCommand, error) => {
    const before = await dumpBusinessRecords(db);
    expect(await runCommand()).toMatchObject({ error });
    expect(await dumpBusinessRecords(db)).toEqual(before);
  });
