import { z } from "zod";
import { insertAppointments, lockCalendar } from "@/lib/features/booking";
import type { ActorReference } from "@/lib/platform/context/actor";
import type { AppContext, CommandContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import { NAME_COLUMNS } from "../cells/common-fields";
import { addToRowGroup } from "../import-findings";
import { buildStagedBatchQuery } from "../import-part-repository";
import { createEmptyOutcome, type RowError } from "../import-report";
import type { Importer, ImportLayout, ImportRun, RunParams } from "../importer";
import {
  createPeopleMatcher,
  getRowFullName,
  publishPeople,
  toNameKey,
  type MatchedPerson,
} from "../people/match-people";
import { allocateAppointment } from "./allocate-appointment";
import { appointmentImportFields, type AppointmentRow } from "./appointment-fields";
import { askForStatusColumn } from "./ask-status-column";
import { detect24HourClock } from "./detect-clock";
import { loadReservationIndex } from "./reservation-index";
import { createAppointmentResolver, type ResolvedAppointment } from "./resolve-appointment";
import { loadProviderHours } from "./working-hours";

interface AppointmentCandidate extends MatchedPerson, ResolvedAppointment {
  keys: string[];
}

const StagedAppointments = z.array(
  z.object({ line: z.int(), appointment: z.object({ id: z.string() }) }),
);

export const appointmentsImporter: Importer<typeof appointmentImportFields> = {
  fields: appointmentImportFields,
  requiredFieldGroups: [NAME_COLUMNS, ["service"], ["provider"], ["date"]],
  createRun: createAppointmentImportRun,
  async publishBatch(context, { findings }, staged) {
    const batch = buildStagedBatchQuery(staged);
    await lockCalendar(context.db, "exclusive");
    await publishPeople(context, batch);
    const overbookedIds = new Set(await publishAppointments(context, batch));
    for (const { appointment, line } of StagedAppointments.parse(staged))
      if (overbookedIds.has(appointment.id)) addToRowGroup(findings.flagged, "overlap", line);
    return null;
  },
};

const buildDeduplicationKey = (identity: string, startsAt: number): string =>
  `${identity} ${startsAt}`;

/** The row's own person and provider names, which a later rename, merge or login link cannot change. */
function buildRowIdentity({ values }: AppointmentRow): string {
  return `${toNameKey(getRowFullName(values) ?? "")} with ${toNameKey(values.provider ?? "")}`;
}

/** Runs before matching, so that a person who was since renamed or has a namesake is neither added nor ambiguous. */
async function omitImportedRows(
  db: DbClient,
  appointments: ResolvedAppointment[],
): Promise<ResolvedAppointment[]> {
  const keys = appointments.map(({ row, startsAt }) =>
    buildDeduplicationKey(buildRowIdentity(row), startsAt),
  );
  const imported = await db.importedAppointment.findMany({ where: { key: { in: keys } } });
  const importedKeys = new Set(imported.map(({ key }) => key));
  return appointments.filter((_, index) => !importedKeys.has(keys[index] ?? ""));
}

/** Returns the keys of previously imported appointments, in any status, and of active local ones. */
async function findExistingKeys(
  db: DbClient,
  candidates: AppointmentCandidate[],
): Promise<Set<string>> {
  const imported = await db.importedAppointment.findMany({
    where: { key: { in: candidates.flatMap(({ keys }) => keys) } },
  });
  const booked = await db.appointment.findMany({
    where: {
      personId: { in: candidates.map(({ person }) => person.id) },
      status: { not: "cancelled" },
    },
    select: { personId: true, startsAt: true },
  });
  return new Set([
    ...imported.map(({ key }) => key),
    ...booked.map(({ personId, startsAt }) => buildDeduplicationKey(personId, startsAt.getTime())),
  ]);
}

async function createAppointmentImportRun(
  { db, now }: AppContext<ActorReference>,
  params: RunParams,
  layout: ImportLayout,
): Promise<ImportRun<typeof appointmentImportFields>> {
  const activeOnly = { where: { archivedAt: null }, orderBy: { name: "asc" } } as const;
  const providers = await db.provider.findMany(activeOnly);
  const resources = {
    services: await db.service.findMany({ ...activeOnly, include: { rooms: activeOnly } }),
    providers,
    hoursByProviderId: await loadProviderHours({ db, now }, providers, params.business.timeZone),
    reservationIndex: await loadReservationIndex(db, now),
  };
  askForStatusColumn(params, layout);
  const resolveAppointment = createAppointmentResolver(params, layout, resources, now);
  const people = await createPeopleMatcher(db, params.findings);
  const outcome = createEmptyOutcome();
  const unsavedIds = new Set<string>();
  const plannedKeys = new Set<string>();
  /** Undefined until a row has an ambiguous time. */
  let is24Hour: boolean | undefined = params.options.clock === "24-hour" || undefined;

  async function resolveRows(
    rows: AppointmentRow[],
    errors: RowError[],
  ): Promise<ResolvedAppointment[]> {
    if (rows.some(({ values }) => (values.time ?? values.date)?.time?.isAmbiguous))
      is24Hour ??= await detect24HourClock(params);
    return rows.flatMap((row) => {
      const resolved = resolveAppointment(row, is24Hour ?? false);
      if (!resolved.ok) errors.push({ row: row.line, message: resolved.error.message });
      else if (resolved.data === "canceled") outcome.effects.unchanged += 1;
      else if (typeof resolved.data === "object") return resolved.data;
      return [];
    });
  }

  function matchPerson(
    appointment: ResolvedAppointment,
    errors: RowError[],
  ): AppointmentCandidate[] {
    const { row, startsAt } = appointment;
    const matched = people.matchRow(row);
    if (!matched.ok) {
      errors.push({ row: row.line, message: matched.error.message });
      return [];
    }
    const { person, effect } = matched.data;
    if (effect !== "unchanged") unsavedIds.add(person.id);
    const keys = [person.id, buildRowIdentity(row)].map((identity) =>
      buildDeduplicationKey(identity, startsAt),
    );
    return [{ ...appointment, ...matched.data, keys }];
  }

  return {
    async planBatch(rows) {
      const errors: RowError[] = [];
      const resolved = await resolveRows(rows, errors);
      const appointments = await omitImportedRows(db, resolved);
      outcome.effects.unchanged += resolved.length - appointments.length;
      const candidates = appointments.flatMap((appointment) => matchPerson(appointment, errors));
      const existingKeys = await findExistingKeys(db, candidates);
      const staged: object[] = [];
      for (const candidate of candidates) {
        const { row, person, provider, service, startsAt, keys } = candidate;
        if (keys.some((key) => existingKeys.has(key))) {
          outcome.effects.unchanged += 1;
          continue;
        }
        const plannedKey = [person.id, provider.id, service.id, startsAt].join();
        if (plannedKeys.has(plannedKey)) {
          addToRowGroup(params.findings.skipped, "duplicate", row.line, person.name);
          continue;
        }
        const allocation = allocateAppointment(params, resources, candidate, person);
        if (!allocation) continue;
        plannedKeys.add(plannedKey);
        outcome.effects.added += 1;
        staged.push({
          ...allocation,
          line: row.line,
          keys,
          person: unsavedIds.has(person.id) ? person : null,
        });
      }
      return { staged, errors };
    },

    predictOutcome: () => Promise.resolve(outcome),
  };
}

/** Returns the ids of the appointments whose time was booked after planning. */
async function publishAppointments(
  context: CommandContext,
  batches: Prisma.Sql,
): Promise<string[]> {
  await context.db.$executeRaw`
    INSERT INTO "ImportedAppointment" (key)
    SELECT DISTINCT unnest(f.keys) FROM ${batches} batch, json_to_recordset(batch.rows) AS f(keys text[])
    ON CONFLICT DO NOTHING`;
  const rows = Prisma.sql`
    SELECT f.* FROM ${batches} batch, json_to_recordset(batch.rows) AS f(appointment json, reservations json)`;
  return insertAppointments(context, rows, "import");
}
