import { assignCase, getStaffCasePath, unassignCases } from "@/lib/features/cases";
import { Prisma, type Case } from "@/lib/platform/db/generated/client";
import { INCLUDE_ASSIGNEE, type InboxItem, type InboxSource } from "../inbox-source";

type CaseStatus = Pick<InboxItem, "label" | "tone" | "step">;

const OPEN_STATUSES = {
  reopened: { label: "Reopened", tone: "danger", step: "Look for a duplicate, then decide" },
  needs_person: { label: "Needs a person", tone: "danger", step: "Look it up, then decide" },
  checking: { label: "Being checked", tone: "plain", step: "Wait for the next check" },
  unheard_write: { label: "Not told", tone: "caution", step: "Call to say it went through" },
  difference: { label: "Records differ", tone: "caution", step: "Compare with Stripe" },
} satisfies Record<string, CaseStatus>;

const CLOSED_LABELS = {
  happened: "Happened",
  did_not_happen: "Did not happen",
  unheard_write: "Told",
  difference: "Looked into",
};

const REASON_PREFIXES = {
  unknown_write: "Outcome unknown: ",
  unheard_write: "Answer not heard: ",
  difference: "",
} satisfies Record<Case["kind"], string>;

function getCaseStatus({ kind, state, urgency, settledBy }: Case): CaseStatus {
  const isUnknownWrite = kind === "unknown_write";
  if (state === "open") return OPEN_STATUSES[isUnknownWrite ? urgency : kind];
  return {
    label: CLOSED_LABELS[isUnknownWrite ? state : kind],
    tone: state === "happened" ? "accent" : "plain",
    step: `Settled by ${settledBy ?? "an automatic check"}`,
  };
}

export const caseSource: InboxSource = {
  table: "Case",
  openedAtColumn: "openedAt",
  closedAtColumn: "settledAt",
  isOpen: Prisma.sql`state = 'open'`,
  searchColumns: ["reference", "customerName", "customerEmail", "title"],
  async loadItems(db, ids) {
    const records = await db.case.findMany({
      where: { id: { in: ids } },
      include: INCLUDE_ASSIGNEE,
    });
    return records.map((record) => ({
      ...getCaseStatus(record),
      id: record.id,
      path: getStaffCasePath(record.id),
      reference: record.reference,
      name: record.customerName,
      reason: record.state === "open" ? REASON_PREFIXES[record.kind] + record.title : record.title,
      openedAt: record.openedAt,
      closedAt: record.settledAt,
      assignee: record.assignee,
    }));
  },
  assign: assignCase,
  unassignAll: unassignCases,
};
