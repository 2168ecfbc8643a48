import { expect } from "vitest";
import { resetVerificationLocks } from "@/lib/features/billing";
import { checkBookingLimits } from "@/lib/features/booking/appointments/booking-limits";
import { listPersonPhones, setPrimaryPhone } from "@/lib/features/people";
import { exportPersonData } from "@/lib/features/reports";
import { runTransaction } from "@/lib/platform/db/transaction";
import { saveSettings } from "@/lib/platform/settings/business-settings";
import { bookCheckup, CHECKUP_INPUT } from "../booking/fixtures";
import { ANA, ANA_PHONE, test, WORK_PHONE } from "./record-fixtures";

const ANA_WITH_WORK_PHONE = {
  ...ANA,
  zip: "02139",
  otherPhones: [{ phone: WORK_PHONE, label: "work" }],
};

test("a new primary number keeps the previous numbers and their labels", async ({
  db,
  records,
}) => {
  const id = await records.addPerson({ ...ANA_WITH_WORK_PHONE, phoneLabel: "home" });
  await runTransaction(db, (tx) => setPrimaryPhone({ ...records.context, db: tx }, id, WORK_PHONE));
  expect(await listPersonPhones({ db }, await records.getPerson(id))).toEqual([
    { phone: WORK_PHONE, label: "work" },
    { phone: ANA_PHONE, label: "home" },
  ]);
});

test("staff can reset the verification lock of a holder's other phone", async ({
  records,
  call,
}) => {
  const { id, claimCode } = await records.ensureAccount(
    await records.addPerson(ANA_WITH_WORK_PHONE),
  );
  const verifyCode = async (code) =>
    (await call({ number: WORK_PHONE })).verify({ statement_code: code });
  for (let attempt = 0; attempt < 5; attempt++) await verifyCode("BBBB-BBBB-BBB2");
  expect(await verifyCode(claimCode)).toMatchObject({ verified: false });
  await resetVerificationLocks(records.context, id, { note: "Confirmed in person" });
  expect(await verifyCode(claimCode)).toMatchObject({ verified: true });
});

test("an export includes calls from another phone, unless a second person has it", async ({
  records,
  call,
}) => {
  const id = await records.addPerson(ANA_WITH_WORK_PHONE);
  await call({ number: WORK_PHONE });
  expect((await exportPersonData(records.context, id)).calls).toHaveLength(1);
  await records.addPerson({ name: "Ben Okafor", otherPhones: [{ phone: WORK_PHONE }] });
  expect(await exportPersonData(records.context, id)).not.toHaveProperty("calls");
});

test("the booking limit of a number counts people who have it as another phone", async ({
  db,
  records,
  customer,
  call,
}) => {
  await saveSettings(db, { maxBookingsPerNumber: 1 });
  await bookCheckup(await customer("Ana Diaz"), CHECKUP_INPUT);
  const [{ personId }] = await db.appointment.updateManyAndReturn({
    data: { bookingCallId: (await call({ number: ANA_PHONE })).actor.sessionId },
  });
  const context = { ...records.context, actor: (await call({ number: WORK_PHONE })).actor };
  const attendee = { id: null, name: "Ben Okafor", phone: null };
  expect(await checkBookingLimits(context, attendee)).toBeNull();
  await db.personPhone.create({ data: { personId, phone: WORK_PHONE } });
  expect(await checkBookingLimits(context, attendee)).toMatchObject({
    error: { code: "LIMIT_REACHED" },
  });
});
