import { z } from "zod";
import { listStaff, getStaffDisplayName } from "@/lib/platform/auth/list-staff";
import { getActorKey, SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import type { AppContext, RootContext } from "@/lib/platform/context/app-context";
import { Prisma } from "@/lib/platform/db/generated/client";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { addDays, getLocalDate, getStartOfDay } from "@/lib/shared/time/calendar-date";
import { formatTime24Hour } from "@/lib/shared/time/format-time";
import { listExportedEvent, recordExport } from "../events";
import { exportCsv } from "../export-csv";
import { describeEvents, type DescribedEvent, type StoredEvent } from "./describe-events";
import {
  buildKeysetSql,
  PAGE_QUERY_LIMIT,
  toEventPage,
  type EventCursor,
  type EventPage,
} from "./event-page";
import { EVENT_KINDS, type EventKind } from "./event-wordings";
import type { NamedRecord } from "./resolve-records";

const { sql } = Prisma;

/** A GET form sends an empty string for an unset filter. */
function toFilterField<Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> {
  return z.preprocess((value) => (value === "" ? undefined : value), schema.optional());
}

const FilterText = z
  .string()
  .trim()
  .max(200, "Use at most 200 characters.")
  .regex(/^\P{Cc}*$/u, "Remove the control characters.");
const FilterDate = z.iso.date("Enter a real date.").regex(/^[12]/, "Enter a real date.");

/** `from` and `to` are inclusive local dates, `actor` is an actor key, and `q` is an event's subject. */
export const AuditFilter = z.object({
  from: toFilterField(FilterDate),
  to: toFilterField(FilterDate),
  actor: toFilterField(FilterText),
  kind: toFilterField(
    z.enum(Object.keys(EVENT_KINDS) as EventKind[], "Choose a kind from the list."),
  ),
  q: toFilterField(FilterText),
});
export type AuditFilter = z.infer<typeof AuditFilter>;

async function queryAuditEvents(
  context: AppContext<unknown>,
  { from, to, actor, kind, q }: Partial<AuditFilter>,
  cursor: EventCursor | undefined,
  limit: number,
): Promise<StoredEvent[]> {
  const { timeZone } = await getSettings(context);
  const conditions = [sql`true`];
  if (from) conditions.push(sql`at >= ${new Date(getStartOfDay(from, timeZone))}::timestamp`);
  if (to)
    conditions.push(sql`at < ${new Date(getStartOfDay(addDays(to, 1), timeZone))}::timestamp`);
  if (actor) conditions.push(sql`actor = ANY(ARRAY[${actor}::text])`);
  if (q) conditions.push(sql`subject IN (${q}, ${q.toUpperCase()})`);
  const events = sql`
    SELECT id, at, actor, type, subject, payload FROM "DomainEvent" WHERE ${Prisma.join(conditions, " AND ")}`;
  if (!kind)
    return context.db.$queryRaw(buildKeysetSql(events, cursor, limit, actor ? "actor" : undefined));
  // One index scan for each type, because an index cannot merge several in the order of `at`.
  const eventsOfType = sql`${events} AND type = ANY(ARRAY[event_type])`;
  const candidates = sql`
    SELECT page.* FROM unnest(${Object.keys(EVENT_KINDS[kind].wordings)}::text[]) event_type,
      LATERAL (${buildKeysetSql(eventsOfType, cursor, limit, "type")}) page`;
  return context.db.$queryRaw(buildKeysetSql(candidates, undefined, limit));
}

/** One page of the domain events that match `filter`, newest first. */
export async function listAuditLog(
  context: AppContext<unknown>,
  filter: Partial<AuditFilter>,
  cursor?: EventCursor,
): Promise<EventPage> {
  return toEventPage(context, await queryAuditEvents(context, filter, cursor, PAGE_QUERY_LIMIT));
}

/** The options of the `actor` filter: the staff and the system. */
export async function listAuditActors({
  db,
}: AppContext<unknown>): Promise<{ key: string; name: string }[]> {
  const staff = await listStaff(db);
  return [
    ...staff.map((member) => ({
      key: getActorKey({ kind: "user", id: member.id }),
      name: getStaffDisplayName(member),
    })),
    { key: getActorKey(SYSTEM_ACTOR), name: "Duebook" },
  ];
}

/** Records the export in the audit log, and streams the events that match `filter` as CSV. */
export async function exportAuditLog(
  context: RootContext,
  filter: Partial<AuditFilter>,
  links: { origin: string; getRecordPath: (record: NamedRecord | null) => string | undefined },
): Promise<{ fileName: string; stream: ReadableStream<Uint8Array> }> {
  const { timeZone } = await getSettings(context);
  await recordExport(context, listExportedEvent, { subject: "audit", payload: {} });
  const stream = exportCsv<DescribedEvent>({
    listRowsAfter: async (last, take) =>
      describeEvents(context, await queryAuditEvents(context, filter, last, take)),
    columns: {
      at: ({ at }) =>
        `${getLocalDate(at.getTime(), timeZone)} ${formatTime24Hour(at.getTime(), timeZone)}`,
      actor: (row) => row.actorName,
      action: (row) => row.type,
      subject: (row) => row.subjectName,
      details: (row) => row.details.join("; "),
      description: (row) => row.title,
      link({ record }) {
        const path = links.getRecordPath(record);
        return path && new URL(path, links.origin).href;
      },
    },
  });
  return { fileName: `audit-${getLocalDate(context.now, timeZone)}.csv`, stream };
}
