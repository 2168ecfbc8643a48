import { randomUUID } from "node:crypto";
import { createAccount } from "@/lib/features/billing/accounts/create-account";
import { test as base } from "@/tests/support/fixtures";
import { createTestUser } from "@/tests/support/sign-up";

export const TODAY = "2027-03-01";

export const ACCOUNT_DETAILS = {
  firstName: "Jordan",
  lastName: "Lee",
  email: "jordan@example.com",
  phone: "+16175550101",
  zip: "02139",
  minimumMonthlyMinor: null,
};

export const buildEntryInput = (type, amountMinor, overrides = {}) => ({
  type,
  amountMinor,
  description: "At the front desk",
  effectiveDate: TODAY,
  nonce: randomUUID(),
  ...overrides,
});

export const buildAccountInput = (overrides = {}) => ({
  ...ACCOUNT_DETAILS,
  number: "00104321",
  nonce: randomUUID(),
  charge: { amountMinor: 600_00, description: "Crown", effectiveDate: "2027-01-04" },
  ...overrides,
});

export const runFiveConcurrently = (action) => Promise.all(Array.from({ length: 5 }, action));

const createStaffContext = async (db, clock, name, role) => ({
  db,
  now: clock.now(),
  actor: await createTestUser(db, { name, role }),
});

/** Two members of staff, and the id of an account that owes 600.00. */
export const test = base
  .extend("sam", ({ db, clock }) => createStaffContext(db, clock, "Sam Patel", "support"))
  .extend("owner", ({ db, clock }) => createStaffContext(db, clock, "Alex Morgan", "owner"))
  .extend("id", async ({ sam }) => (await createAccount(sam, buildAccountInput())).data.id)
  .extend(
    "getBalanceMinor",
    ({ db, id }) =>
      async () =>
        (await db.account.findUnique({ where: { id } })).balanceMinor,
  );
