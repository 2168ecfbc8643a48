import { expect } from "vitest";
import { ImportOptions } from "@/lib/features/imports/import-options";
import { OptionsRevision, reviseOptions } from "@/lib/features/imports/revise-options";
import { listUnansweredOptions } from "@/lib/features/imports/unanswered-options";
import { test as base } from "./fixtures";

// `app` seeds the providers and services.
const test = base.extend("seededApp", { auto: true }, ({ app }) => app);

const buildAppointmentsCsv = (day: number, status = "Pinned") =>
  `Patient,Service,Provider,Date,Time,Status\nAna Ruiz,Rx. 12,Rivera,2027-03-${day},9:00 AM,${status}`;
const VALUES = { status: { Pinned: "Booked" }, service: { "Rx. 12": "Check-up" } };
const KIND = { kind: "visits" };

const reviseUpload = (report, revision, options = {}) =>
  reviseOptions({ report, options: ImportOptions.parse(options) }, OptionsRevision.parse(revision))
    .data;

test("an unmapped value blocks the import, and names its option", async ({ files, db }) => {
  const report = await files.run(buildAppointmentsCsv(15), KIND);
  expect(
    listUnansweredOptions(report)
      .map(({ field }) => field)
      .toSorted(),
  ).toEqual(["value.service.Rx. 12", "value.status.Pinned"]);
  expect([await db.appointment.count(), await db.import.count()]).toEqual([0, 0]);
});

test("a published mapping applies to the next file with that header only", async ({
  files,
  db,
}) => {
  await files.preview(buildAppointmentsCsv(15), { ...KIND, values: VALUES });
  expect(await db.importMapping.count()).toBe(0);
  await files.run(buildAppointmentsCsv(15), { ...KIND, values: VALUES, overbook: "yes" });

  for (const day of [16, 17]) {
    const report = await files.run(buildAppointmentsCsv(day), KIND);
    expect(report.effects.added).toBe(1);
    expect(report.remembered).toEqual({
      "value.status.Pinned": "Booked",
      "value.service.Rx. 12": "Check-up",
    });
  }
  const otherHeader = buildAppointmentsCsv(18).replace("Patient", "Client");
  expect(listUnansweredOptions(await files.preview(otherHeader, KIND))).toHaveLength(2);
});

test("a remembered value can be replaced or forgotten", async ({ files }) => {
  await files.run(buildAppointmentsCsv(15), { ...KIND, values: VALUES });
  const file = buildAppointmentsCsv(16);
  const replaced = await files.preview(file, { ...KIND, values: { status: { Pinned: "skip" } } });
  expect(replaced.values.status.values).toMatchObject([{ target: "skip" }]);
  const forgotten = await files.preview(file, { ...KIND, forget: ["value.status.Pinned"] });
  expect(listUnansweredOptions(forgotten)).toMatchObject([{ field: "value.status.Pinned" }]);
});

test("a remembered value whose target no longer exists is asked about", async ({ files, db }) => {
  await files.run(buildAppointmentsCsv(15), { ...KIND, values: VALUES });
  await db.service.updateMany({ where: { name: "Check-up" }, data: { name: "Exam" } });
  const report = await files.run(buildAppointmentsCsv(16), KIND);
  expect(listUnansweredOptions(report)).toMatchObject([{ field: "value.service.Rx. 12" }]);
  expect(Object.keys(report.remembered)).toEqual(["value.status.Pinned"]);
  expect(await db.appointment.count()).toBe(1);
});

test("columns and formats are remembered, and the as-of date is not", async ({ files }) => {
  const file = 'Account,Name,ZIP,Figure\n5000,Pat Doe,02134,"1,234"';
  await files.run(file, { asOf: "2026-01-05", decimal: "point", columns: { balanceMinor: "4" } });
  const report = await files.preview(file);
  expect(report.remembered).toEqual({ decimal: "point", "column.balanceMinor": "4" });
  expect(report.totalMinor).toBe(1234_00);

  const columns = { balanceMinor: "4", email: "none" };
  expect(reviseUpload(report, { formats: { decimal: "" }, columns })).toEqual({
    forget: ["decimal"],
    columns: {},
    values: {},
  });
});

test("a form's answers are keyed by index, and keep earlier options", async ({ files }) => {
  const report = await files.preview(buildAppointmentsCsv(15, "__proto__"), KIND);
  const options = reviseUpload(report, { answers: { "status-0": "skip" } }, { overbook: "no" });
  expect(Object.entries(options.values.status)).toEqual([["__proto__", "skip"]]);
  expect(options.overbook).toBe("no");
  expect(reviseUpload(report, { reset: "questions" }, options).overbook).toBeUndefined();
});
