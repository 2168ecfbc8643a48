import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { cancelAppointmentAsStaff } from "@/lib/features/booking/appointments/cancel-appointment";
import { setAttendanceStatus } from "@/lib/features/booking/front-desk/set-attendance-status";
import { saveSettings } from "@/lib/platform/settings/business-settings";
import { isPostgresServer } from "@/tests/support/database";
import { bookCheckup, TUESDAY } from "../fixtures";
import { MONDAY } from "../front-desk/fixtures";
import { test as base } from "./fixtures";

const buildInput = ({ revision }, overrides) => ({
  ...{ nonce: randomUUID(), revision, reason: "Overslept", feeMinor: 25_00 },
  ...overrides,
});

const test = base
  .extend("markNoShow", ({ clock, frontDesk, appointment }) => (overrides = {}) => {
    clock.set(`${MONDAY}T10:30-05:00`);
    const input = buildInput(appointment, { status: "booked", mark: "no_show", ...overrides });
    return setAttendanceStatus(frontDesk.getContext(), appointment.reference, input);
  })
  .extend(
    "cancel",
    ({ frontDesk }) =>
      (row, overrides = {}) =>
        cancelAppointmentAsStaff(frontDesk.getContext(), row.reference, buildInput(row, overrides)),
  );

test("a no-show records its reason and fee, and undoing it voids the fee", async ({
  frontDesk,
  markNoShow,
  checkOut,
  loadDetails,
  getAllocation,
}) => {
  for (const newStatus of ["booked", "arrived"]) {
    await markNoShow();
    const { appointment, liveCharge } = await loadDetails();
    expect(appointment).toMatchObject({ status: "no_show", absenceReason: "Overslept" });
    expect(liveCharge).toMatchObject({ type: "fee", description: "Missed appointment: Check-up" });
    expect((await getAllocation()).amountsDue).toEqual([
      { dueDate: "2027-03-31", amountMinor: 25_00 },
    ]);
    expect(await frontDesk.setStatus(appointment, newStatus)).toMatchObject({
      absenceReason: null,
    });
    expect((await getAllocation()).balanceMinor).toBe(0);
  }
  await checkOut((await loadDetails()).appointment);
  expect((await getAllocation()).balanceMinor).toBe(85_00);
});

test("support cannot undo a no-show whose fee is a day old", async ({
  clock,
  frontDesk,
  markNoShow,
  loadDetails,
  expectRejection,
}) => {
  await markNoShow();
  clock.set("2027-03-03T12:00Z");
  const { appointment } = await loadDetails();
  await expectRejection(() => frontDesk.setStatus(appointment, "booked"), { code: "FORBIDDEN" });
});

test("a waived fee is recorded, and opens no account", async ({ db, markNoShow, loadDetails }) => {
  await markNoShow({ waivesFee: true });
  expect((await loadDetails()).appointment.waivedFeeMinor).toBe(25_00);
  expect(
    await db.domainEvent.findMany({ where: { type: "appointment.fee_waived" } }),
  ).toMatchObject([{ payload: { amountMinor: 25_00 } }]);
  expect(await db.account.count()).toBe(0);
});

test("only a cancellation inside the window can have a fee", async ({
  clock,
  frontDesk,
  appointment,
  cancel,
  loadDetails,
  expectRejection,
}) => {
  const nextWeek = await frontDesk.book({ date: "2027-03-09" });
  await expectRejection(() => cancel(nextWeek), { fields: [{ field: "fee" }] });
  expect(await frontDesk.cancel(nextWeek)).toMatchObject({ isLateCancellation: false });
  clock.set(`${MONDAY}T09:59-05:00`);
  await cancel(appointment);
  expect(await loadDetails()).toMatchObject({
    appointment: { status: "cancelled", isLateCancellation: true, absenceReason: "Overslept" },
    liveCharge: { type: "fee", amountMinor: 25_00, description: "Late cancellation: Check-up" },
  });
});

test("the default fee is posted neither for a customer's cancellation nor for a request that omits it", async ({
  db,
  clock,
  customer,
  frontDesk,
  appointment,
}) => {
  await saveSettings(db, { absenceFeeMinor: 25_00 });
  await db.service.updateMany({ data: { changeCutoffMinutes: 60 } });
  const jordan = await customer("Jordan Lee");
  const { reference } = await bookCheckup(jordan);
  clock.set(`${TUESDAY}T08:59-05:00`);
  await jordan.confirm(await jordan.invoke("cancel_appointment", { appointment: reference }));
  expect((await db.appointment.findUnique({ where: { reference } })).status).toBe("cancelled");
  expect(await frontDesk.setStatus(appointment, "no_show")).toMatchObject({ status: "no_show" });
  expect(await db.ledgerEntry.count()).toBe(0);
});

test.runIf(isPostgresServer)(
  "of racing no-shows, cancellations and checkouts, one posts",
  async ({ db, appointment, markNoShow, cancel, checkOut }) => {
    const results = await Promise.all(
      [1, 2].flatMap(() => [markNoShow(), cancel(appointment), checkOut(appointment)]),
    );
    expect([results.filter(({ ok }) => ok).length, await db.charge.count()]).toEqual([1, 1]);
  },
);
