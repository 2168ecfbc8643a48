import { expect, onTestFinished, test } from "vitest";
import { seedSampleAppointments } from "@/lib/demo/seed/seed-appointments";
import { seedSampleBusiness } from "@/lib/demo/seed/seed-business";
import { seedSamplePaymentPlans } from "@/lib/demo/seed/seed-payment-plans";
import { getAccountState, getAccountWithSettings } from "@/lib/features/billing";
import { createTestDatabase } from "../support/database";

test("the sample history is idempotent, leaves next month's check-ups free and has no missed installment", async () => {
  const { db, close } = await createTestDatabase();
  onTestFinished(close);
  await seedSampleBusiness(db);
  async function seedHistory(timestamp) {
    await seedSamplePaymentPlans(db, Date.parse(timestamp));
    await seedSampleAppointments(db, Date.parse(timestamp));
    return [await db.appointment.count(), await db.ledgerEntry.count()];
  }
  const counts = await seedHistory("2027-03-31T16:00Z");
  expect(Math.min(...counts)).toBeGreaterThan(10);
  expect(await seedHistory("2027-04-07T16:00Z")).toEqual(counts);

  const where = { endsAt: { gt: new Date("2027-04-01T04:00Z") } };
  expect([await db.reservation.count({ where }), await db.job.count()]).toEqual([0, 0]);
  for (const { id } of await db.account.findMany()) {
    const { account } = await getAccountWithSettings(db, id);
    const { installments } = getAccountState(account, "2027-03-31").plan;
    expect(installments.map(({ state }) => state)).not.toContain("missed");
  }
});
