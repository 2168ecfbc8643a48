import { z } from "zod";
import type { AppContext } from "@/lib/platform/context/app-context";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { formatDisplayValue, formatKeyAsLabel } from "@/lib/shared/text/humanize";
import { EVENT_KINDS } from "./event-wordings";
import { resolveRecords, type NamedRecord } from "./resolve-records";
import { StoredPayload, type WordingContext } from "./stored-payload";
import { TIMELINE_WORDINGS } from "./timeline-wordings";
import { getCodeLabel, type Wording } from "./wording";

/** A "DomainEvent" row, or a row of another table in that shape. */
export interface StoredEvent {
  id: string;
  at: Date;
  /** An actor key, or null if none was recorded. */
  actor: string | null;
  type: string;
  subject: string;
  payload: unknown;
}

export interface DescribedEvent extends Omit<StoredEvent, "payload"> {
  title: string;
  details: string[];
  actorName: string | null;
  /** The record that `subject` identifies, if it is a row. */
  record: NamedRecord | null;
  /** Empty if `subject` is the id of a row that has no name, such as time off. */
  subjectName: string;
}

const WORDINGS = new Map<string, Wording>([
  ...Object.entries<Wording>(TIMELINE_WORDINGS),
  ...Object.values(EVENT_KINDS).flatMap(({ wordings }) => Object.entries<Wording>(wordings)),
]);

/** Subjects that are not rows. */
const SUBJECT_LABELS = {
  mail: "Email server",
  oidc: "Single sign-on",
  address: "Web address",
  agreements: "Payment plans",
  audit: "Audit log",
  jobs: "Background work",
};

/** The `subject` of these types is not looked up, because the entry is itself the record. */
const OWN_RECORDS: Partial<Record<string, Omit<NamedRecord, "pageId">>> = {
  "approval.given": { kind: "approval", name: "View approval" },
  "call.started": { kind: "call", name: "View call" },
};

const Uuid = z.uuid();

function describeSubject(subject: string, timeZone: string): string {
  if (Uuid.safeParse(subject).success) return "";
  return /^[a-z_]+$/.test(subject)
    ? getCodeLabel(SUBJECT_LABELS, subject)
    : formatDisplayValue(subject, timeZone);
}

function getActorId(actorKey: string): string {
  return actorKey.slice(actorKey.indexOf(":") + 1);
}

function describeActor(actorKey: string, { getName }: WordingContext): string {
  if (actorKey.startsWith("system:")) return "Duebook";
  if (actorKey.startsWith("call:")) return "A caller";
  if (actorKey.startsWith("bill_link:")) return "The customer, from a bill link";
  return getName(getActorId(actorKey)) ?? "Someone whose sign-in was removed";
}

/** Renders `events` as text. The query count is independent of their number. */
export async function describeEvents(
  context: AppContext<unknown>,
  events: StoredEvent[],
): Promise<DescribedEvent[]> {
  const business = await getSettings(context);
  const parsedEvents = events.map((event) => ({
    ...event,
    payload: StoredPayload.safeParse(event.payload).data ?? StoredPayload.parse({}),
  }));
  const keys = parsedEvents.flatMap(({ actor, subject, payload }) =>
    [subject, actor && getActorId(actor), payload.accountId, payload.providerId].filter(
      (key) => typeof key === "string",
    ),
  );
  const records = await resolveRecords(context.db, keys);
  const wordingContext: WordingContext = { business, getName: (id = "") => records.get(id)?.name };

  return parsedEvents.map(({ payload, ...event }) => {
    const { type, subject, actor } = event;
    const [title, formatDetails] = WORDINGS.get(type) ?? [formatKeyAsLabel(type.replace(".", " "))];
    const ownRecord = OWN_RECORDS[type];
    const record = ownRecord ? { ...ownRecord, pageId: subject } : (records.get(subject) ?? null);
    return {
      ...event,
      title: typeof title === "string" ? title : title(payload, wordingContext),
      details:
        formatDetails?.(payload, wordingContext).flatMap((line) => (line ? [line] : [])) ?? [],
      actorName: actor && describeActor(actor, wordingContext),
      record,
      subjectName: record?.name ?? describeSubject(subject, business.timeZone),
    };
  });
}
