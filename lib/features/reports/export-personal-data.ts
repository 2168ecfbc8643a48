import { getVerifiedAccountId } from "@/lib/features/billing";
import type { UserActor } from "@/lib/platform/context/actor";
import type { RootContext } from "@/lib/platform/context/app-context";
import { Prisma } from "@/lib/platform/db/generated/client";
import { consumeRateLimit } from "@/lib/platform/rate-limit/rate-limit";
import { getSettings } from "@/lib/platform/settings/business-settings";
import type { SessionView } from "@/lib/runtime/session/session-view";
import { toFailure, toSuccess, type Result } from "@/lib/shared/result";
import { HOUR_MS } from "@/lib/shared/time/units";
import {
  accountExportedEvent,
  personExportedEvent,
  profileExportedEvent,
  recordExport,
} from "./events";
import {
  PERSONAL_DATA_TABLES,
  type DataSubject,
  type PersonalDataTable,
} from "./personal-data-tables";

const { sql, raw } = Prisma;

type PersonalData = Record<string, unknown>;

const buildIdQuery = (id: string | null): Prisma.Sql => sql`SELECT ${id}::text AS id`;

/** Omits the tables in which `subject` has no rows. */
async function collectPersonalData(
  context: RootContext,
  subject: DataSubject,
  notes: string[],
): Promise<PersonalData> {
  const { name, currency } = await getSettings(context);
  const units = `Times are in UTC. Amounts named "Minor" are in the smallest unit of ${currency}.`;
  const data: PersonalData = {
    about: { heldBy: name, exportedAt: new Date(context.now), notes: [units, ...notes] },
  };
  for (const [table, definition] of Object.entries<PersonalDataTable>(PERSONAL_DATA_TABLES)) {
    const { title, where, columns, ownerColumns, formatOwnerRow } = definition;
    const selectList = [columns, !subject.isOwnCopy && ownerColumns].filter(Boolean).join();
    if (!selectList) continue;
    const rows = await context.db.$queryRaw<object[]>`
      SELECT ${raw(selectList)} FROM "${raw(table)}" t WHERE ${where(subject)} ORDER BY 1`;
    if (rows.length === 0) continue;
    data[title] = formatOwnerRow && !subject.isOwnCopy ? rows.map(formatOwnerRow) : rows;
  }
  return data;
}

function collectPersonalDataForOwner(
  context: RootContext,
  subject: Omit<DataSubject, "isOwnCopy">,
): Promise<PersonalData> {
  return collectPersonalData(context, { ...subject, isOwnCopy: false }, [
    "This holds staff's notes and call transcripts, which can mention other people. Read it before you pass it on.",
  ]);
}

/** The owner's copy for person `id`. Includes the login only if `isSelf`, and no account. */
export async function exportPersonData(
  context: RootContext,
  id: string,
): Promise<PersonalData | null> {
  const person = await context.db.person.findUnique({ where: { id } });
  if (!person) return null;
  const logins = buildIdQuery(person.isSelf ? person.userId : null);
  await recordExport(context, personExportedEvent, { subject: id, payload: {} });
  return collectPersonalDataForOwner(context, {
    logins,
    people: buildIdQuery(id),
    accounts: buildIdQuery(null),
  });
}

/** The owner's copy for account `id`. */
export async function exportAccountData(
  context: RootContext,
  id: string,
): Promise<PersonalData | null> {
  if (!(await context.db.account.count({ where: { id } }))) return null;
  await recordExport(context, accountExportedEvent, { subject: id, payload: {} });
  const subject = {
    logins: buildIdQuery(null),
    people: buildIdQuery(null),
    accounts: buildIdQuery(id),
  };
  return collectPersonalDataForOwner(context, subject);
}

/** The customer's own copy. Includes an account only while `session` has a verification grant for it. */
export async function exportOwnData(
  context: RootContext<UserActor>,
  session: Pick<SessionView, "grants" | "history">,
): Promise<Result<PersonalData>> {
  const { id } = context.actor;
  // Each export stores an event, and events are never pruned.
  const limit = { key: `exports:${id}`, max: 10, windowMs: HOUR_MS };
  if (!(await consumeRateLimit(context.db, limit, context.now))) {
    return toFailure(
      "RATE_LIMITED",
      "You have downloaded your data several times already. Try again in an hour.",
    );
  }
  const accountId = getVerifiedAccountId(session);
  await recordExport(context, profileExportedEvent, { subject: id, payload: { accountId } });
  const subject = {
    logins: buildIdQuery(id),
    people: sql`SELECT id FROM "Person" WHERE "userId" = ${id} AND "isSelf"`,
    accounts: buildIdQuery(accountId),
    isOwnCopy: true,
  };
  const data = await collectPersonalData(context, subject, [
    ...(accountId
      ? []
      : ["To include a bill, confirm who you are under Billing and download again."]),
    "For your postal address, call transcripts and our own notes, please ask us.",
  ]);
  return toSuccess(session.history.length > 0 ? { ...data, chat: session.history } : data);
}
