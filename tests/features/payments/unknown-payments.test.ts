import { describe, expect } from "vitest";
import { resolveCase } from "@/lib/features/cases/staff-commands";
import { HOUR_MS, MINUTE_MS } from "@/lib/shared/time/units";
import { getResultCode } from "@/tests/support/runtime-client";
import { RECEIPT_HEADING, test, UNCERTAIN_ERROR_CODE } from "./checkout-fixtures";

const CREATE_SESSION_PATTERN = /^POST checkout\/sessions$/;

describe("an unknown payment", () => {
  test("blocks every channel, and 100 is charged in all", async ({
    unknownPayment,
    user,
    onCall,
    tryPay,
    stripe,
  }) => {
    unknownPayment.endOutage();
    expect(getResultCode(await tryPay({ amount: 5 }))).toBe(UNCERTAIN_ERROR_CODE);
    expect(getResultCode(await user.invoke("start_autopay", {}))).toBe(UNCERTAIN_ERROR_CODE);
    expect(await onCall.use("pay")).toMatchObject({ outcome: "unknown" });
    expect([stripe.listObjects("checkout.session").length, stripe.getNetAmount()]).toEqual([
      1, 100_00,
    ]);
  });

  test.for(["check", "webhook", "staff"])(
    "is posted once when %s finds it paid",
    async (
      by,
      { unknownPayment, app, db, staff, advanceTime, deliverWebhooks, getBalance, outbox },
    ) => {
      const { id, version } = await db.case.findFirstOrThrow();
      unknownPayment.endOutage();
      if (by === "check") await advanceTime(MINUTE_MS);
      if (by === "webhook") await deliverWebhooks();
      if (by === "staff")
        await resolveCase(app, staff, id, { outcome: "happened", note: "Seen", version });
      expect([await getBalance(), (await db.case.findFirst()).state]).toEqual([0, "happened"]);
      await deliverWebhooks();
      await advanceTime(HOUR_MS);
      expect(await db.ledgerEntry.count({ where: { type: "payment" } })).toBe(1);
      expect(outbox.findByHeading(RECEIPT_HEADING)).toHaveLength(1);
    },
  );

  test("that staff wrongly deny is posted, and its case reopens", async ({
    unknownPayment,
    app,
    db,
    staff,
    advanceTime,
    getBalance,
  }) => {
    const { id, version } = await db.case.findFirstOrThrow();
    await resolveCase(app, staff, id, {
      outcome: "did_not_happen",
      note: "Not seen",
      version,
    });
    unknownPayment.endOutage();
    await advanceTime(MINUTE_MS);
    expect([await getBalance(), (await db.case.findFirst()).urgency]).toEqual([0, "reopened"]);
  });

  test("whose Checkout never opened settles itself", async ({
    stripe,
    tryPay,
    advanceTime,
    completePayment,
    getBalance,
  }) => {
    for (const fault of ["lost_reply", "500_after", "conflict", "gateway"]) {
      stripe.injectFault(CREATE_SESSION_PATTERN, fault);
      expect(getResultCode(await tryPay()), fault).toBe(UNCERTAIN_ERROR_CODE);
      await advanceTime(MINUTE_MS);
    }
    await completePayment();
    expect([await getBalance(), stripe.getNetAmount()]).toEqual([0, 100_00]);
  });

  test.for([
    ["paid", { sessions: ["complete"], net: 100_00, urgency: "reopened" }],
    ["still open", { sessions: ["expired", "open"], net: 0, urgency: "checking" }],
  ])(
    "that staff deny, and that is %s, is fenced before another is started",
    async ([first, expected], { user, tryPay, stripe, app, db, staff, advanceTime }) => {
      const { url } = await user.complete("pay", {});
      if (first === "paid") stripe.completeCheckout(url);
      const endOutage = stripe.injectFault(/^GET/, "500_before", Infinity);
      await tryPay();
      const { id, version } = await db.case.findFirstOrThrow();
      await resolveCase(app, staff, id, { outcome: "did_not_happen", note: "No", version });
      await advanceTime(1);
      expect((await tryPay()).error?.message).toContain("still checking");
      expect(stripe.listObjects("checkout.session")).toHaveLength(1);
      endOutage();
      await tryPay();
      await advanceTime(1);
      expect({
        sessions: stripe.listObjects("checkout.session").map(({ status }) => status),
        net: stripe.getNetAmount(),
        urgency: (await db.case.findFirst()).urgency,
      }).toEqual(expected);
    },
  );
});
