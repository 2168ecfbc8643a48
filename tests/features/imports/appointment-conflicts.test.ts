// Imported appointments share reservations and people with the front desk and with logins.
import { expect, vi } from "vitest";
import { lockCalendar } from "@/lib/features/booking/appointments/lock-calendar";
import { ImportOptions } from "@/lib/features/imports/import-options";
import { runImport } from "@/lib/features/imports/run-import";
import { isPostgresServer } from "@/tests/support/database";
import { createTestUser } from "@/tests/support/sign-up";
import { insertTestAccount } from "../booking/front-desk/fixtures";
import { test } from "./fixtures";

const APPOINTMENT_IMPORT = { kind: "visits" };
const buildAppointmentsCsv = (...rows) =>
  ["Patient,Email,Phone,Service,Provider,Date", ...rows].join("\n");
const buildAppointmentRow = (who, day = 15) => `${who},Check-up,Rivera,2027-03-${day} 09:00`;

test("a time overbooked while the file is staged keeps all its reservations", async ({
  app: { db },
  files,
  asOwner,
}) => {
  await files.run(buildAppointmentsCsv(buildAppointmentRow("Ana Ruiz,,")), APPOINTMENT_IMPORT);
  const later = { startsAt: new Date("2027-03-16T13:00Z"), endsAt: new Date("2027-03-16T14:00Z") };
  const result = await runImport(asOwner(), {
    kind: "visits",
    options: ImportOptions.parse({}),
    bytes: Buffer.from(buildAppointmentsCsv(buildAppointmentRow("Ben Ito,,", 16))),
    onProgress: async () =>
      void (await db.reservation.updateMany({ data: { ...later, overbooked: true } })),
  });
  expect(result.ok).toBe(true);
  expect(
    await db.reservation.count({ where: { appointment: { person: { name: "Ben Ito" } } } }),
  ).toBe(2);
});

test.runIf(isPostgresServer)(
  "publishing waits for an overbooking",
  async ({ app: { db }, files }) => {
    let importing;
    await db.$transaction(
      async (tx) => {
        await lockCalendar(tx, "exclusive");
        importing = files.run(
          buildAppointmentsCsv(buildAppointmentRow("Ana Ruiz,,")),
          APPOINTMENT_IMPORT,
        );
        const listLockWaiters = () => db.$queryRaw`
        SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'`;
        await vi.waitFor(async () => expect(await listLockWaiters()).toHaveLength(1), 10_000);
      },
      { timeout: 20_000 },
    );
    expect((await importing).effects.added).toBe(1);
  },
);

test("a cancelled appointment is not imported again after its person is renamed, merged or signed in", async ({
  app: { db },
  files,
}) => {
  const ana = buildAppointmentRow("Ana Ruiz,,");
  await files.run(buildAppointmentsCsv(ana), APPOINTMENT_IMPORT);
  await db.reservation.deleteMany();
  await db.appointment.updateMany({ data: { status: "cancelled" } });
  await db.person.updateMany({ where: { name: "Ana Ruiz" }, data: { name: "Ana Ruiz Soto" } });
  const people = await db.person.count();
  expect((await files.run(buildAppointmentsCsv(ana), APPOINTMENT_IMPORT)).effects).toMatchObject({
    added: 0,
  });
  expect(await db.person.count()).toBe(people);
  const { effects } = await files.run(
    buildAppointmentsCsv(ana, buildAppointmentRow("Ana Ruiz,,", 16)),
    APPOINTMENT_IMPORT,
  );
  expect(effects).toMatchObject({ added: 1, unchanged: 1 });
});

test("an equal name and phone with a different email is a different person", async ({
  app: { db },
  files,
}) => {
  const father = await createTestUser(db, { name: "Tom Ito", email: "father@example.com" });
  await db.person.updateMany({ where: { userId: father.id }, data: { phone: "+16175550111" } });
  await files.run(
    buildAppointmentsCsv(buildAppointmentRow("Tom Ito,son@example.com,617-555-0111")),
    APPOINTMENT_IMPORT,
  );
  const { person } = await db.appointment.findFirstOrThrow({ include: { person: true } });
  expect(person).toMatchObject({ email: "son@example.com", userId: null });
});

test.for(["phone", "account"])(
  "a row with only a name matches the only such person, who has a stored %s",
  async (field, { app: { db }, files }) => {
    const storedFields =
      field === "phone"
        ? { phone: "+16175550111" }
        : { accountId: (await insertTestAccount(db, "5000")).id };
    const existing = await db.person.create({ data: { name: "Tom Ito", ...storedFields } });
    await files.run(
      buildAppointmentsCsv(buildAppointmentRow("Tom Ito,,"), buildAppointmentRow("Tom Ito,,", 16)),
      APPOINTMENT_IMPORT,
    );
    const [first, second] = await db.appointment.findMany();
    expect(first.personId).toBe(existing.id);
    expect(second.personId).toBe(first.personId);
  },
);
