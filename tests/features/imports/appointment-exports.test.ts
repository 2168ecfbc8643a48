// Providers work from 9 AM to 5 PM on weekdays, in America/New_York.
import { expect } from "vitest";
import { MAX_DISTINCT_VALUES } from "@/lib/features/imports/appointments/value-mapper";
import { buildWorkbook, test as base } from "./fixtures";

const HEADER = "Name,Service,Provider,Date,Time";
const countByReason = (groups) =>
  Object.fromEntries(groups.map(({ reason, count }) => [reason, count]));
const listUnmapped = ({ values }) =>
  Object.values(values).flatMap((field) =>
    field.values.filter(({ target }) => target === null).map(({ text }) => text),
  );

const test = base.extend("schedule", ({ app: { db }, files }) => ({
  run: (lines: string[], options = {}) =>
    files.run(lines.join("\n"), { kind: "visits", ...options }),
  /** Each appointment's start in UTC and its minutes. */
  async listTimes() {
    const appointments = await db.appointment.findMany({ orderBy: { startsAt: "asc" } });
    return appointments.map(
      ({ startsAt, endsAt }) =>
        `${startsAt.toISOString().slice(5, 16)} ${(+endsAt - +startsAt) / 60_000}`,
    );
  },
}));

test.for([
  [
    "Start Time,End Time,Timezone",
    '"May 12, 2027 10:00 am","May 12, 2027 12:00 pm",America/Chicago',
    "05-12T15:00 120",
  ],
  [
    "Start Date & Time,End Date & Time,Invitee Time Zone",
    "2027-05-12 02:00 pm,2027-05-12 02:45 pm,Pacific Time - US & Canada",
    "05-12T18:00 45",
  ],
  ["start_at,end_at", "2027-05-12 09:00:00 -0700,2027-05-12 09:20:00 -0700", "05-12T16:00 20"],
  ["Starts at", "2027-05-12T10:00:00-05:00", "05-12T15:00 30"],
  ["Starts at", "2027-05-12T10:00-05:00", "05-12T15:00 30"],
  ["Starts at", "2027-05-12T14:00:00.000Z", "05-12T14:00 30"],
  ["Start (UTC)", "2027-05-12 14:00", "05-12T14:00 30"],
  ["When", '"Wednesday, May 12th, 2027 at 2pm EDT"', "05-12T18:00 30"],
  ["When", '"10:00am - Wednesday, May 12, 2027"', "05-12T14:00 30"],
  ["When", "46519.375", "05-12T13:00 30"],
  ["Date,Time", "5/13/2027,9:00 AM PT", "05-13T16:00 30"],
  ["Date,Time", "2027-05-12,11:30-1:00", "05-12T15:30 90"],
  ["Date,Time", "2027-05-12,2:00 - 2:45 PM", "05-12T18:00 45"],
  ["Date,Time", "2027-05-12 00:00:00,1430", "05-12T18:30 30"],
  ["Date,Time,Minutes", "2027-05-12,2:30,60.0", "05-12T18:30 60"],
  ["Date,Time,Length", "2027-05-12,02:30,1:15", "05-12T18:30 75"],
  ["Date,Time,Duration", "2027-05-12,9:00,1 hr 30 min", "05-12T13:00 90"],
  ["Date,Time,Duration (hours)", "2027-05-12,9:00,1.5", "05-12T13:00 90"],
])("%s of %s is %s", async ([columns, cells, expected], { schedule }) => {
  const report = await schedule.run([
    `Name,Type,Calendar,${columns}`,
    `Jo Lee,Check-up,Chen,${cells}`,
  ]);
  expect(report).toMatchObject({ errors: [], questions: [], ignoredCells: [] });
  expect(await schedule.listTimes()).toEqual([expected]);
});

test("a workbook's time and duration cells are parsed", async ({ files, schedule }) => {
  const toTimeCell = (time) => new Date(`1899-12-30T${time}Z`);
  const file = buildWorkbook([
    [...HEADER.split(","), "Length"],
    [
      "Jo Lee",
      "Check-up",
      "Chen",
      new Date("2027-05-12"),
      toTimeCell("02:30"),
      toTimeCell("01:15"),
    ],
  ]);
  const report = await files.run(file, { kind: "visits" });
  expect(report.sample).toMatchObject([
    { date: expect.stringMatching(/^2027-05-12/), time: "02:30" },
  ]);
  expect(await schedule.listTimes()).toEqual(["05-12T18:30 75"]);
});

test("a time with no AM or PM outside working hours is a question", async ({ schedule }) => {
  const lines = [HEADER, "Jo Lee,Check-up,Chen,2027-05-12,6:00"];
  expect((await schedule.run(lines, { overbook: "yes" })).questions).toMatchObject([
    { option: "clock" },
  ]);
  expect(await schedule.listTimes()).toEqual([]);
  await schedule.run(lines, { overbook: "yes", clock: "daytime" });
  expect(await schedule.listTimes()).toEqual(["05-12T22:00 30"]);
});

test("a file with a 24-hour time has no time moved to PM", async ({ schedule }) => {
  const report = await schedule.run([
    HEADER,
    "Jo Lee,Check-up,Chen,2027-05-12,02:30",
    "Al Ray,Check-up,Chen,2027-05-12,15:00",
  ]);
  expect(report.flagged).toContainEqual(
    expect.objectContaining({ reason: "closed_time", count: 1 }),
  );
});

test("an unknown time zone is unmapped until it is answered", async ({ schedule }) => {
  const lines = [HEADER, "Jo Lee,Check-up,Chen,2027-05-12,9:00 AM MST"];
  expect(listUnmapped(await schedule.run(lines))).toEqual(["MST"]);
  await schedule.run(lines, { values: { timeZone: { MST: "America/Phoenix" } } });
  expect(await schedule.listTimes()).toEqual(["05-12T16:00 30"]);
});

test("invalid times are errors, and nothing is imported", async ({ schedule }) => {
  const { errors } = await schedule.run([
    `${HEADER},End time`,
    ...[
      "2027-03-14,2:30 AM,",
      "2027-05-12,25:00,",
      "soon,9:00,",
      "2027-05-12,,",
      "2027-05-12,10:00 AM,9:00 AM",
      "2027-05-12,9:00,",
    ].map((cells) => `Jo Lee,Check-up,Chen,${cells}`),
  ]);
  expect(errors.map(({ message }) => message)).toEqual([
    "The clocks skip that time on that date.",
    'Time "25:00" is not a time, such as 9:30 AM or 14:00.',
    'Date "soon" is not a date, such as 2026-10-15.',
    "There is no time.",
    "The end time is before the start.",
  ]);
  expect(await schedule.listTimes()).toEqual([]);
});

test("an unknown status blocks the import until it is mapped", async ({ schedule }) => {
  const inactive = [
    "x Cancelled",
    "% Canceled < 24h",
    "Late cancel",
    "Rescheduled",
    "CXL",
    "Void",
    "no_show",
    "Broken",
  ];
  const unknown = ["Not canceled", "Cancellation list", "3", "constructor"];
  const lines = [
    `${HEADER},State`,
    ...["- None", ...unknown, ...inactive].map(
      (status, index) => `Jo Lee,Check-up,Chen,2027-05-${10 + index},9:00,${status}`,
    ),
  ];
  const report = await schedule.run(lines);
  expect(listUnmapped(report)).toEqual(unknown);
  expect(countByReason(report.skipped)).toEqual({ canceled: inactive.length });
  expect(await schedule.listTimes()).toEqual([]);
  const status = Object.fromEntries(unknown.map((text, index) => [text, index ? "skip" : "book"]));
  await schedule.run(lines, { values: { status } });
  expect(await schedule.listTimes()).toEqual(["05-10T13:00 30", "05-11T13:00 30"]);
});

test("an unmatched column that looks like a status is a question", async ({ schedule }) => {
  const lines = [`${HEADER},Outcome`, "Jo Lee,Check-up,Chen,2027-05-12,9:00,Canceled"];
  expect((await schedule.run(lines)).questions).toMatchObject([{ option: "column.status" }]);
  const report = await schedule.run(lines, { columns: { status: "6" } });
  expect(countByReason(report.skipped)).toEqual({ canceled: 1 });
  expect(await schedule.listTimes()).toEqual([]);
});

test("past, canceled and break rows are counted, and their other cells need no answer", async ({
  schedule,
}) => {
  const report = await schedule.run([
    `${HEADER},break,cancelled_at,state`,
    "Jo Lee,Retired service,Dr. Gone,2026-06-03,all day,false,,mystery",
    "Jo Lee,Retired service,Dr. Gone,2027-05-12,9:00,false,2026-12-20 10:00:00 -0500,booked",
    ",,Chen,2027-05-12,12:00,true,,booked",
    ",Lunch,Chen,2027-05-13,12:00,false,,",
    "Jo Lee,Check-up,Chen,2027-05-12,9:00,false,0000-00-00,booked",
    "Jo Lee,Check-up,Chen,2027-05-12,9:00,false,,booked",
  ]);
  expect(countByReason(report.skipped)).toEqual({ past: 1, canceled: 1, break: 2, duplicate: 1 });
  expect(await schedule.listTimes()).toEqual(["05-12T13:00 30"]);
});

test("providers and services are proposed, mapped or skipped", async ({ schedule, db }) => {
  const lines = [
    HEADER,
    'Jo Lee,Prophy,"Rivera, Ana DDS",2027-05-12,9:00',
    'Al Ray,Prophy,"Rivera, Ana DDS",2027-05-13,9:00',
    "Cy Orr,Deep cleaning,DDS2,2027-05-14,9:00",
    "Di Fox,Massage,Chen,2027-05-17,9:00",
  ];
  const report = await schedule.run(lines);
  const rivera = await db.provider.findUniqueOrThrow({ where: { name: "Dr. Rivera" } });
  expect(report.values.provider.values[0]).toEqual({
    text: "Rivera, Ana DDS",
    count: 2,
    target: rivera.id,
  });
  expect(listUnmapped(report).sort()).toEqual(["DDS2", "Deep cleaning", "Massage"]);
  expect(await db.appointment.count()).toBe(0);

  const values = {
    provider: { DDS2: "Dr. Chen" },
    service: { "Deep cleaning": "Cleaning", Massage: "skip" },
  };
  expect(countByReason((await schedule.run(lines, { values })).skipped)).toEqual({
    skipped_service: 1,
  });
  expect(await db.appointment.count({ where: { service: { name: "Cleaning" } } })).toBe(3);
});

test("two people with one provider's last name both need an answer", async ({ schedule }) => {
  const report = await schedule.run([
    HEADER,
    "Jo Lee,Check-up,Ana Rivera,2027-05-12,9:00",
    "Al Ray,Check-up,Luis Rivera,2027-05-13,9:00",
  ]);
  expect(listUnmapped(report)).toEqual(["Ana Rivera", "Luis Rivera"]);
  expect(await schedule.listTimes()).toEqual([]);
});

test("distinct values are bounded", async ({ schedule }) => {
  const rows = Array.from(
    { length: MAX_DISTINCT_VALUES + 1 },
    (_, index) => `Jo Lee,Item ${index},Chen,2027-05-12,9:00`,
  );
  const report = await schedule.run([HEADER, ...rows]);
  expect(report.values.service.values).toHaveLength(MAX_DISTINCT_VALUES);
  expect(report.errors).toMatchObject([{ message: expect.stringContaining("column.service") }]);
});

test("overlaps and closed time are a question, then skipped or overbooked", async ({
  schedule,
  db,
}) => {
  await db.holiday.create({ data: { date: "2027-05-13", name: "Closed" } });
  const lines = [
    HEADER,
    "Jo Lee,Check-up,Chen,2027-05-12,9:00",
    "Al Ray,Check-up,Chen,2027-05-12,9:15",
    "Cy Orr,Check-up,Chen,2027-05-13,2:00",
  ];
  const report = await schedule.run(lines);
  expect(report.questions).toMatchObject([{ option: "overbook" }]);
  expect(countByReason(report.flagged)).toMatchObject({ overlap: 1, closed_time: 1 });
  expect(await schedule.listTimes()).toEqual([]);

  const { skipped } = await schedule.run(lines, { overbook: "no" });
  expect(countByReason(skipped)).toEqual({ overlap: 1, closed_time: 1 });
  expect(await schedule.listTimes()).toEqual(["05-12T13:00 30"]);

  await schedule.run(lines, { overbook: "yes" });
  expect(await schedule.listTimes()).toEqual([
    "05-12T13:00 30",
    "05-12T13:15 30",
    "05-13T18:00 30",
  ]);
  expect(await db.reservation.count({ where: { overbooked: true } })).toBe(1);
});

test("a database export's column names and null dates are recognized", async ({ schedule }) => {
  const report = await schedule.run([
    "AptNum,PatNum,LName,FName,AptDateTime,AptStatus,ProvNum,ProcDescript",
    "1,4,Lee,Jo,5/13/2027 2:00:00 PM,Scheduled,Chen,Prophy",
    "2,4,Lee,Jo,01/01/0001 12:00:00 AM,UnschedList,Chen,Prophy",
  ]);
  expect(countByReason(report.skipped)).toEqual({ canceled: 1 });
  expect(await schedule.listTimes()).toEqual(["05-13T18:00 45"]);
});
