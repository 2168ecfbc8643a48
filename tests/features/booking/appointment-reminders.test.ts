import { expect } from "vitest";
import { enqueueAppointmentReminders } from "@/lib/features/booking/notifications/appointment-reminders";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import { runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { saveSettings } from "@/lib/platform/settings/business-settings";
import { isPostgresServer } from "@/tests/support/database";
import { bookCheckup, TUESDAY } from "./fixtures";
import { MONDAY, test as base, toInstant } from "./front-desk/fixtures";

/** Runs due jobs at a New York `date` and `time`, and returns the text of all reminders sent. */
const test = base.extend(
  "runJobsAndListReminders",
  ({ app, clock, smtp }) =>
    async (date, time) => {
      clock.set(`${date}T${time}-05:00`);
      await runDueJobs(app.jobs);
      return smtp.messages
        .filter(({ subject }) => subject.includes("reminder"))
        .map(({ text }) => text);
    },
);

test("one reminder is sent 24 hours ahead, however often the periodic job runs", async ({
  customer,
  runJobsAndListReminders,
  db,
}) => {
  const { when } = await bookCheckup(await customer("Jordan Lee"));
  expect(await runJobsAndListReminders(MONDAY, "09:59")).toEqual([]);
  for (let run = 0; run < 3; run++)
    await enqueueAppointmentReminders({ db, actor: SYSTEM_ACTOR, now: toInstant("10:00", MONDAY) });
  expect(await runJobsAndListReminders(MONDAY, "10:01")).toEqual([expect.stringContaining(when)]);
  expect(await runJobsAndListReminders(TUESDAY, "09:00")).toHaveLength(1);
});

test.runIf(isPostgresServer)(
  "concurrent periodic jobs send one reminder",
  async ({ customer, runJobsAndListReminders, db }) => {
    await bookCheckup(await customer("Jordan Lee"));
    await Promise.all(
      [1, 2, 3].map(() =>
        enqueueAppointmentReminders({ db, actor: SYSTEM_ACTOR, now: toInstant("10:00", MONDAY) }),
      ),
    );
    expect(await runJobsAndListReminders(MONDAY, "10:01")).toHaveLength(1);
  },
);

test("no reminder is sent if the appointment is canceled after the reminder is queued", async ({
  customer,
  runJobsAndListReminders,
  db,
}) => {
  const jordan = await customer("Jordan Lee");
  await bookCheckup(jordan);
  await enqueueAppointmentReminders({ db, actor: SYSTEM_ACTOR, now: toInstant("10:00", MONDAY) });
  expect(await db.job.count({ where: { type: "appointment_reminder" } })).toBe(1);
  await jordan.complete("cancel_appointment", {});
  expect(await runJobsAndListReminders(MONDAY, "10:01")).toEqual([]);
});

test("a rescheduled appointment gets a reminder for its new time only", async ({
  customer,
  runJobsAndListReminders,
  db,
}) => {
  const jordan = await customer("Jordan Lee");
  await bookCheckup(jordan);
  await enqueueAppointmentReminders({ db, actor: SYSTEM_ACTOR, now: toInstant("10:00", MONDAY) });
  await jordan.complete("reschedule", { date: "2027-03-04", time: "11:00" });
  expect(await runJobsAndListReminders(MONDAY, "10:01")).toEqual([]);
  expect(await runJobsAndListReminders("2027-03-03", "11:00")).toEqual([
    expect.stringContaining("March 4"),
  ]);
});

test("no reminder is sent for an appointment booked or rescheduled within reminderHours", async ({
  customer,
  runJobsAndListReminders,
  clock,
}) => {
  const jordan = await customer("Jordan Lee");
  await bookCheckup(jordan, { date: "2027-03-10" });
  clock.set(`${TUESDAY}T08:00-05:00`);
  await jordan.complete("reschedule", { date: TUESDAY, time: "15:00" });
  await bookCheckup(await customer("Sam Other"));
  expect(await runJobsAndListReminders(TUESDAY, "08:30")).toEqual([]);
});

test("an imported appointment gets a reminder, unless reminderHours is 0", async ({
  app,
  runJobsAndListReminders,
  db,
  clock,
}) => {
  await app.db.appointment.create({
    data: {
      reference: "APT-IMPORTED",
      startsAt: new Date(toInstant("10:00")),
      endsAt: new Date(toInstant("10:30")),
      createdAt: new Date(clock.now()),
      priceMinor: 0,
      channel: "import",
      person: { create: { name: "Ana", email: "ana@example.com" } },
      service: { connect: { name: "Check-up" } },
      provider: { connect: { name: "Dr. Chen" } },
    },
  });
  await saveSettings(db, { reminderHours: 0 });
  expect(await runJobsAndListReminders(MONDAY, "12:00")).toEqual([]);
  await saveSettings(db, { reminderHours: 2 });
  expect(await runJobsAndListReminders(TUESDAY, "08:00")).toHaveLength(1);
});

test("one run queues more reminders than the batch size", async ({ customer, db }) => {
  await bookCheckup(await customer("Jordan Lee"));
  const first = await db.appointment.findFirstOrThrow();
  await db.appointment.createMany({
    data: Array.from({ length: 500 }, (_, n) => ({
      ...first,
      id: `copy-${n}`,
      reference: `APT-${n}`,
    })),
  });
  await enqueueAppointmentReminders({ db, actor: SYSTEM_ACTOR, now: toInstant("10:00", MONDAY) });
  expect(await db.job.count({ where: { type: "appointment_reminder" } })).toBe(501);
});

test("a queued reminder is sent with the current provider after a change that keeps startsAt", async ({
  frontDesk,
  runJobsAndListReminders,
  db,
}) => {
  const { id: personId } = await frontDesk.addPerson({ name: "Ana", email: "ana@example.com" });
  const row = await frontDesk.book({ personId });
  await enqueueAppointmentReminders({ db, actor: SYSTEM_ACTOR, now: toInstant("10:00", MONDAY) });
  await frontDesk.reschedule(row, { provider: "Dr. Chen", durationMinutes: 45 });
  expect(await runJobsAndListReminders(MONDAY, "10:01")).toEqual([
    expect.stringContaining("Dr. Chen"),
  ]);
});

test("of two reminders queued before and after a reschedule, one is sent", async ({
  frontDesk,
  runJobsAndListReminders,
  db,
}) => {
  const { id: personId } = await frontDesk.addPerson({ name: "Ana", email: "ana@example.com" });
  const row = await frontDesk.book({ personId });
  await enqueueAppointmentReminders({ db, actor: SYSTEM_ACTOR, now: toInstant("10:00", MONDAY) });
  await frontDesk.reschedule(row, { time: "14:00" });
  await enqueueAppointmentReminders({ db, actor: SYSTEM_ACTOR, now: toInstant("14:00", MONDAY) });
  expect(await runJobsAndListReminders(MONDAY, "14:01")).toEqual([expect.stringContaining("2:00")]);
});
