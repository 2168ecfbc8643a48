import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { bookAppointment } from "@/lib/features/booking/appointments/book-appointment";
import { createFrontDeskContext } from "@/lib/features/booking/booking-context";
import { exportList } from "@/lib/features/reports/export-list";
import { exportOwnData, exportPersonData } from "@/lib/features/reports/export-personal-data";
import { runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { createRuntimeClient } from "@/tests/support/runtime-client";
import { createTestUser } from "@/tests/support/sign-up";
import { bookCheckup } from "../booking/fixtures";
import { test } from "./fixtures";

const IMPORTED_NOTE = "Owes money, collect before seating";
const FRONT_DESK_NOTE = "Often late";
const CUSTOMER_NOTE = "A sore tooth";

test("imported and front desk notes reach staff and never the customer", async ({
  app,
  files,
  asOwner,
  smtp,
}) => {
  const { db } = app;
  const actor = await createTestUser(db, { name: "Ana Ruiz" });
  const customer = createRuntimeClient(app.runtime, actor);
  await bookCheckup(customer, { notes: CUSTOMER_NOTE });
  const { personId, serviceId, providerId, priceMinor, startsAt } =
    await db.appointment.findFirstOrThrow();
  const slot = { serviceId, providerId, durationMinutes: 30, startsAt: +startsAt + 3_600_000 };
  const attendee = { id: personId, name: "", phone: null };
  await db.$transaction((tx) =>
    bookAppointment(createFrontDeskContext({ ...asOwner(), db: tx }), {
      ...{ ...slot, attendee, priceMinor },
      notes: FRONT_DESK_NOTE,
    }),
  );
  const csv = `Name,Email,Service,Provider,Date,Time,Notes
Ana Ruiz,${actor.email},Check-up,Rivera,2027-03-15,9:00,"${IMPORTED_NOTE}"`;
  await files.run(csv, { kind: "visits" });

  expect(await db.appointment.findMany({ orderBy: { startsAt: "asc" } })).toMatchObject([
    { personId, notes: CUSTOMER_NOTE, staffNotes: null },
    { personId, notes: null, staffNotes: FRONT_DESK_NOTE },
    { personId, notes: null, staffNotes: IMPORTED_NOTE },
  ]);
  await runDueJobs(app.jobs);
  expect(smtp.messages).toHaveLength(2);
  const customerOutput = JSON.stringify([
    await customer.invoke("my_appointments", {}),
    await exportOwnData({ ...asOwner(), actor }, await app.runtime.view(actor)),
    smtp.messages,
  ]);
  const personExport = JSON.stringify(await exportPersonData(asOwner(), personId));
  const listExport = await new Response(
    (await exportList(asOwner(), "appointments")).stream,
  ).text();
  expect(customerOutput).toContain(CUSTOMER_NOTE);
  for (const note of [IMPORTED_NOTE, FRONT_DESK_NOTE]) {
    expect(customerOutput).not.toContain(note);
    expect(personExport).toContain(`"staffNotes":"${note}"`);
    expect(listExport).toContain(`,,"${note}"`);
  }
});

test("the migration moves imported and front desk notes, and leaves the customer's", async ({
  customer,
  db,
}) => {
  const jordan = await customer("Jordan Lee");
  for (const [time, channel] of Object.entries({
    "10:00": "web",
    "11:00": "import",
    "14:00": "staff",
  })) {
    const { reference } = await bookCheckup(jordan, { time, notes: channel });
    await db.appointment.update({ where: { reference }, data: { channel } });
  }
  await db.$executeRaw`ALTER TABLE "Appointment" DROP COLUMN "staffNotes"`;
  const sql = readFileSync("prisma/migrations/20270110040000_staff_notes/migration.sql", "utf8");
  await db.$executeRawUnsafe(`DO $$ BEGIN ${sql} END $$`);
  expect(await db.appointment.findMany({ orderBy: { startsAt: "asc" } })).toMatchObject([
    { notes: "web", staffNotes: null },
    { notes: null, staffNotes: "import" },
    { notes: null, staffNotes: "staff" },
  ]);
});
