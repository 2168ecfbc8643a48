import { randomUUID } from "node:crypto";
import { renderToStaticMarkup } from "react-dom/server";
import { describe, expect } from "vitest";
import { renderBillingScreen } from "@/app/_components/billing/billing-screen";
import { placeStaffHold } from "@/lib/features/billing/holds/staff-hold-commands";
import { saveSettings } from "@/lib/platform/settings/business-settings";
import { SUCCESS } from "@/lib/shared/result";
import { isPostgresServer } from "@/tests/support/database";
import { test } from "./plan-fixtures";

const TOOL = "record_dispute";

describe("a dispute that is not upheld", () => {
  test.for([
    [10, "February 6", "02-06", "02-07"],
    [0, "February 3", "02-03", "02-04"],
  ])(
    "leaves time to pay, with %i days of grace",
    async (
      [graceDays, expectedDate, lastDay, nextDay],
      { app, db, clock, user, runOn, closeRequest, outbox },
    ) => {
      async function renderBill() {
        await user.verify();
        const page = { app, context: { db, actor: user.actor, now: clock.now() } };
        const screen = await renderBillingScreen(page, await app.runtime.view(user.actor), null);
        return renderToStaticMarkup(
          <>
            {screen.title}
            {screen.lead}
            {screen.content}
          </>,
        );
      }
      const getStatus = async () => (await db.paymentPlan.findFirst()).status;
      await saveSettings(db, { graceDays });
      clock.set("2027-01-08T16:00Z");
      await user.verify();
      await user.complete("record_agreement", {
        plan: "3_payments",
        first_payment_date: "2027-01-15",
      });
      const dispute = await user.complete(TOOL, {});
      await runOn("01-27");
      expect(await renderBill()).not.toMatch(/overdue|past due/i);

      await closeRequest(dispute, "rejected");
      await runOn("01-28", lastDay);
      expect(outbox.sent.map(({ paragraphs }) => paragraphs).join()).toMatch(
        new RegExp(`please pay \\$150.00 by .*${expectedDate}, 2027`),
      );
      const bill = await renderBill();
      expect(bill).not.toMatch(/overdue|past due/i);
      expect(bill).toContain(`${expectedDate}, 2027`);
      expect(bill).toContain(`Pay by ${expectedDate.replace("February", "Feb")}`);
      expect(bill).toContain("Pay now");
      expect(await getStatus()).toBe("live");
      await runOn(nextDay);
      expect(await getStatus()).toBe("broken");
    },
  );
});

describe("a second dispute", () => {
  test("of the same $40 is one hold with both reasons, and credits at most $40", async ({
    user,
    onCall,
    db,
    closeRequest,
    getBalance,
  }) => {
    const first = await user.complete(TOOL, { amount: 40, reason: "No X-rays." });
    const preview = await user.invoke(TOOL, { amount: "40.00", reason: "No fluoride." });
    expect(preview.confirmation.preview.earlier_dispute).toContain("nothing more is held");
    await user.confirm(preview);
    expect((await onCall.use(TOOL, { amount: 40 })).reference).toBe(first.reference);
    expect(await db.hold.findMany({ include: { customerRequest: true } })).toMatchObject([
      { amountMinor: 40_00, customerRequest: { details: "No X-rays.\nNo fluoride." } },
    ]);
    expect((await closeRequest(first, "upheld", 40_01)).error.message).toContain("$40.00");
    expect(await getBalance()).toBe(450_00);
    await closeRequest(first, "upheld", 40_00);
    expect(await getBalance()).toBe(410_00);
  });

  test.runIf(isPostgresServer)(
    "that races the first adds no hold",
    async ({ user, onCall, db }) => {
      const preview = await user.invoke(TOOL, { amount: 40, reason: "By web." });
      await Promise.all([
        user.confirm(preview),
        onCall.use(TOOL, { amount: 40, reason: "By phone." }),
      ]);
      const [hold, ...otherHolds] = await db.hold.findMany({ include: { customerRequest: true } });
      expect(otherHolds).toEqual([]);
      expect(hold.customerRequest.details.split("\n").sort()).toEqual(["By phone.", "By web."]);
    },
  );

  test("shares one hold with staff's dispute of the same amount", async ({
    user,
    account,
    getStaffContext,
    db,
  }) => {
    const placeHold = () =>
      placeStaffHold(getStaffContext(), account.id, {
        kind: "dispute",
        reason: randomUUID(),
        amountMinor: 40_00,
      });
    await placeHold();
    const { reference } = await user.complete(TOOL, { amount: 40 });
    expect((await placeHold()).error.message).toContain(reference);
    expect(await db.hold.findMany({ include: { customerRequest: true } })).toMatchObject([
      { amountMinor: 40_00, customerRequest: { reference } },
    ]);
  });

  test("of another amount adds to the first, up to the customer's share", async ({ user, db }) => {
    await user.complete(TOOL, { amount: 400 });
    const preview = await user.invoke(TOOL, { amount: 80 });
    expect(preview.confirmation.preview.earlier_dispute).toBe(
      "$400.00 is already in dispute. This adds $50.00, which makes $450.00 in all.",
    );
    await user.confirm(preview);
    await user.complete(TOOL, { amount: 80 });
    expect(await db.hold.findMany({ orderBy: { id: "asc" } })).toMatchObject([
      { amountMinor: 400_00 },
      { amountMinor: 50_00 },
    ]);
  });

  test("of everything cannot credit what the first can", async ({
    user,
    closeRequest,
    getBalance,
  }) => {
    await user.complete(TOOL, { amount: 40 });
    const whole = await user.complete(TOOL, {});
    expect((await closeRequest(whole, "upheld", 450_00)).error.message).toContain("$410.00");
    expect(await getBalance()).toBe(450_00);
  });
});

test("a dispute covers only the customer's share", async ({
  user,
  account,
  post,
  closeRequest,
  getBalance,
}) => {
  await post(account, "charge", 720_00, { charge: { insuranceMinor: 720_00 } });
  expect((await user.invoke(TOOL, { amount: 451 })).message).toContain("$450.00");
  const dispute = await user.complete(TOOL, {});
  expect((await closeRequest(dispute, "upheld", 451_00)).error.message).toContain("$450.00");
  expect(await getBalance()).toBe(1170_00);
});

describe("an upheld dispute", () => {
  test.for([
    [450_00, "completed", undefined],
    [200_00, "live", [150_00, 100_00]],
  ])(
    "that credits %i leaves the plan %s",
    async (
      [creditMinor, expectedStatus, expectedAmounts],
      { plan: { reference }, user, closeRequest, db, getAllocation },
    ) => {
      expect(await closeRequest(await user.complete(TOOL, {}), "upheld", creditMinor)).toEqual(
        SUCCESS,
      );
      expect(
        await db.paymentPlan.findUnique({ where: { reference }, include: { account: true } }),
      ).toMatchObject({
        status: expectedStatus,
        account: { isCacheStale: false },
      });
      const { plan } = await getAllocation();
      expect(plan?.installments.map(({ remainingMinor }) => remainingMinor)).toEqual(
        expectedAmounts,
      );
    },
  );

  test("of a charge outside the plan credits that charge", async ({
    plan,
    user,
    account,
    post,
    closeRequest,
    getAllocation,
  }) => {
    await post(account, "charge", 85_00, { effectiveDate: "2027-03-01" });
    await closeRequest(await user.complete(TOOL, { amount: 85 }), "upheld", 85_00);
    expect(await getAllocation()).toMatchObject({
      disputedMinor: 0,
      outsidePlanMinor: 0,
      plan: { reference: plan.reference, remainingMinor: 450_00 },
    });
  });
});
