import { expect } from "vitest";
import { insertLedgerEntry } from "@/lib/features/billing/ledger/ledger-repository";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import { saveSettings } from "@/lib/platform/settings/business-settings";
import { listSessionEvents } from "@/lib/runtime/session/list-session-events";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { isPostgresServer } from "@/tests/support/database";
import { test, VERIFICATION_INPUT } from "./fixtures";

const plan = { plan: "3_payments" };

test("Studio's collections example runs as written", async ({ startCall, db }) => {
  const call = startCall();
  const failure = { next_step: expect.any(String) };
  expect(await call.tool("record_agreement", plan)).toEqual({ recorded: false, ...failure });
  expect(await call.tool("verify_identity", { ...VERIFICATION_INPUT, zip: "02138" })).toEqual({
    verified: false,
    ...failure,
  });
  expect(await db.paymentPlan.count()).toBe(0);

  expect(await call.tool("verify_identity", VERIFICATION_INPUT)).toMatchObject({
    verified: true,
    customer_name: "Jordan Lee",
    balance: 1240.5,
    minimum_monthly_payment: 50,
    offers: [{ plan: "full" }, { plan: "3_payments" }, { plan: "6_payments" }],
    actions: { situation: "negotiation" },
  });
  const recorded = await call.tool("record_agreement", plan);
  expect(recorded).toMatchObject({
    recorded: true,
    reference: expect.stringMatching(/^AGR-/),
    schedule: Array(3).fill({ amount: 413.5 }),
    actions: { resolve_situation: "negotiation" },
  });
  expect(await call.tool("record_agreement", plan)).toEqual(recorded);

  const paymentPlans = await db.paymentPlan.findMany();
  expect(paymentPlans).toHaveLength(1);
  expect(JSON.stringify(paymentPlans[0].evidence)).toContain(call.sid);
  const events = await listSessionEvents(db, [call.sessionId]);
  expect(events.filter(({ kind }) => kind !== "tool")).toMatchObject([
    { kind: "started", name: "negotiation", text: "by tool verify_identity" },
    { kind: "resolved", name: "negotiation", text: "by tool record_agreement" },
  ]);
});

test("verification holds for its own call, for half an hour", async ({ startCall, db, clock }) => {
  const [call, other] = [startCall(), startCall()];
  await call.tool("verify_identity", VERIFICATION_INPUT);
  await other.event("situation_entered", { name: "negotiation", by: "code" });
  expect((await other.tool("record_agreement", plan)).recorded).toBe(false);
  clock.advance(31 * MINUTE_MS);
  expect((await call.tool("record_agreement", plan)).recorded).toBe(false);
  expect(await call.tool("account_summary")).not.toHaveProperty("balance");
  expect(await db.paymentPlan.count()).toBe(0);
});

test("changed offers are returned before a plan is recorded", async ({ startCall, db, clock }) => {
  const call = startCall();
  await call.tool("verify_identity", VERIFICATION_INPUT);
  const { id: accountId } = await db.account.findFirstOrThrow({ where: { last4: "4321" } });
  const payment = { type: "payment", amountMinor: 340_50, description: "Cash" } as const;
  const source = { sourceKey: "desk", effectiveDate: "2027-03-01" };
  await insertLedgerEntry(
    { db, actor: SYSTEM_ACTOR, now: clock.now() },
    { accountId, ...payment, ...source },
  );

  expect(await call.tool("record_agreement", plan)).toMatchObject({
    recorded: false,
    next_step: expect.stringContaining("have changed"),
    balance: 900,
    offers: [{}, { monthly_amount: 300 }, {}],
  });
  expect(await db.paymentPlan.count()).toBe(0);
  expect(await call.tool("record_agreement", plan)).toMatchObject({ recorded: true, total: 900 });
});

test.runIf(isPostgresServer)(
  "concurrent duplicates all return the same payment plan",
  async ({ startCall, db }) => {
    const call = startCall();
    await call.tool("verify_identity", VERIFICATION_INPUT);
    const replies = await Promise.all(
      [1, 2, 3, 4, 5].map(() => call.tool("record_agreement", plan)),
    );
    const [{ reference }, ...others] = await db.paymentPlan.findMany();
    expect(others).toEqual([]);
    expect(replies).toMatchObject(Array(5).fill({ recorded: true, reference }));
  },
);

test("the most offers and the longest plan still fit, with no offer cut", async ({
  startCall,
  db,
}) => {
  await saveSettings(db, { name: "N".repeat(100), planCounts: [6, 12, 18, 24, 36, 60] });
  await db.account.updateMany({ data: { minimumMonthlyMinor: 1 } });
  const call = startCall();
  for (const reply of [
    await call.tool("verify_identity", VERIFICATION_INPUT),
    await call.tool("account_summary"),
  ]) {
    expect(reply.offers).toHaveLength(7);
    expect(reply.offers[1].disclosure).toContain("Total of payments");
  }
  expect(await call.tool("record_agreement", { plan: "60_payments" })).toMatchObject({
    recorded: true,
    reference: expect.any(String),
    shortened: expect.any(String),
  });
});

test("equivalent terms return the existing plan, and different terms are rejected with its reference", async ({
  startCall,
  db,
}) => {
  const call = startCall();
  await call.tool("verify_identity", VERIFICATION_INPUT);
  const { reference } = await call.tool("record_agreement", { plan: "6_payments" });
  expect(
    await call.tool("record_agreement", { plan: "6_payments", monthly_amount: 206.75 }),
  ).toMatchObject({ recorded: true, reference });
  const existingPlanReply = {
    recorded: false,
    reference,
    next_step: expect.stringContaining("already has a plan"),
  };
  expect(await call.tool("record_agreement", plan)).toEqual(existingPlanReply);

  const other = startCall();
  expect(await other.tool("record_agreement", plan)).not.toHaveProperty("reference");
  await other.tool("verify_identity", VERIFICATION_INPUT);
  expect(await other.tool("record_agreement", { plan: "6_payments" })).toEqual(existingPlanReply);
  expect(await db.paymentPlan.count()).toBe(1);
});
