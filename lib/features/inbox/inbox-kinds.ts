import type { CustomerRequestKind } from "@/lib/features/requests";
import { Prisma } from "@/lib/platform/db/generated/client";
import type { InboxSource } from "./inbox-source";
import { caseSource } from "./sources/case-source";
import { customerRequestSource } from "./sources/customer-request-source";
import { failedMessageSource } from "./sources/failed-message-source";

const { sql, raw } = Prisma;

/** Highest first. Items of equal urgency are sorted by age. */
export const URGENCY_ORDER = [
  "urgent",
  "critical",
  "high",
  "medium",
  "normal",
  "low",
  "waiting",
] as const;

export interface InboxKind {
  /** The value of `kind` in a URL. */
  name: string;
  /** A filter's label. */
  label: string;
  source: InboxSource;
  /** Selects this kind's rows, if `source` holds several kinds. */
  condition?: Prisma.Sql;
  /** The conditions that partition its open rows by urgency. */
  urgencies: Partial<Record<(typeof URGENCY_ORDER)[number], Prisma.Sql>>;
}

const ALL_ROWS = sql`true`;

function defineRequestKind(
  name: CustomerRequestKind,
  label: string,
  urgency: keyof InboxKind["urgencies"],
): InboxKind {
  const condition = sql`kind = '${raw(name)}'`;
  return {
    name,
    label,
    source: customerRequestSource,
    condition,
    urgencies: { [urgency]: ALL_ROWS },
  };
}

/** The list, its filters, its count and assignment are all derived from this. */
export const INBOX_KINDS: InboxKind[] = [
  {
    name: "case",
    label: "Cases",
    source: caseSource,
    urgencies: {
      critical: sql`urgency = 'reopened'`,
      high: sql`urgency = 'needs_person'`,
      waiting: sql`urgency = 'checking'`,
    },
  },
  defineRequestKind("urgent", "Urgent requests", "urgent"),
  defineRequestKind("chat", "Chats", "medium"),
  defineRequestKind("callback", "Callbacks", "medium"),
  defineRequestKind("stop_contact", "Requests to stop contact", "medium"),
  defineRequestKind("dispute", "Disputes", "normal"),
  defineRequestKind("hardship", "Hardship requests", "normal"),
  {
    name: "failed_message",
    label: "Failed messages",
    source: failedMessageSource,
    urgencies: { low: ALL_ROWS },
  },
];

export const INBOX_SOURCES = [...new Set(INBOX_KINDS.map(({ source }) => source))];

/** The values of the `kind` filter: one for each kind, and one for all customer requests. */
export const INBOX_KIND_FILTERS: { value: string; label: string; kinds: InboxKind[] }[] = [
  ...INBOX_KINDS.map((kind) => ({ value: kind.name, label: kind.label, kinds: [kind] })),
  {
    value: "request",
    label: "All requests",
    kinds: INBOX_KINDS.filter(({ source }) => source === customerRequestSource),
  },
];
