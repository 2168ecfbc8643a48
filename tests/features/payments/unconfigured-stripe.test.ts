import { expect } from "vitest";
import { checkCaseAsStaff, resolveCase } from "@/lib/features/cases/staff-commands";
import { createTestApp } from "@/tests/support/fixtures";
import { test } from "./checkout-fixtures";

test("with the keys removed, a payment that staff confirm is still posted", async ({
  unknownPayment,
  db,
  clock,
  staff,
  getBalance,
}) => {
  unknownPayment.endOutage();
  const app = createTestApp({ db, clock: clock.now });
  const { id, version } = await db.case.findFirstOrThrow();
  await checkCaseAsStaff(app, staff, id);
  await resolveCase(app, staff, id, { outcome: "happened", note: "Seen", version });
  expect(await getBalance()).toBe(0);
  expect(await db.caseEvent.findMany({ where: { kind: "checked" } })).toMatchObject([
    { text: expect.stringContaining("STRIPE_SECRET_KEY is not set") },
  ]);
});
