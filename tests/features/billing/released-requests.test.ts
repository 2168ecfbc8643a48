// Requests in the shape that version 0.1.0 stored, which are approved or paid after an upgrade.
import { expect } from "vitest";
import { test } from "./plan-fixtures";

test("an open Checkout with no `target` pays the live plan", async ({
  plan: _plan,
  db,
  user,
  stripe,
  advanceTime,
  deliverWebhooks,
  getAllocation,
}) => {
  const { url } = await user.complete("pay", {});
  await db.$executeRaw`UPDATE "Payment" SET request = request::jsonb - 'target' - 'disputedMinor'`;
  await advanceTime(1);
  stripe.completeCheckout(url);
  await deliverWebhooks();
  expect((await getAllocation()).plan).toMatchObject({ paidMinor: 150_00, remainingMinor: 300_00 });
});

test("a plan's preview with no `frequency` is shown again with the same terms", async ({
  db,
  user,
}) => {
  const preview = await user.invoke("record_agreement", {
    plan: "3_payments",
    monthly_amount: 200,
  });
  const updatedCount = await db.$executeRaw`
    UPDATE "RuntimeSession"
    SET state = replace(
      replace(state::text, '"frequency":"monthly",', ''), 'installmentMinor', 'monthlyMinor')::json
    WHERE state::text LIKE '%installmentMinor%'`;
  expect(updatedCount).toBe(1);
  const secondPreview = await user.confirm(preview);
  expect(secondPreview.confirmation.preview).toEqual(preview.confirmation.preview);
  expect(await db.paymentPlan.count()).toBe(0);
  expect((await user.confirm(secondPreview)).status).toBe("completed");
});
