import { z } from "zod";
import { getStaffDisplayName } from "@/lib/platform/auth/list-staff";
import type { Actor } from "@/lib/platform/context/actor";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { Prisma } from "@/lib/platform/db/generated/client";
import { Urgency } from "@/lib/platform/db/generated/enums";
import { getPageWindow, PageNumber, toPage, type Page } from "@/lib/platform/db/pagination";

export const CaseFilter = z.object({
  state: z.enum(["open", "settled", "all"]).default("open"),
  urgency: z.enum(Urgency).optional(),
  assignee: z.enum(["me", "nobody"]).optional(),
  /** Part of a reference, a customer's name or email, or a request's title. */
  q: z.string().trim().max(200).optional(),
  page: PageNumber,
});
export type CaseFilter = z.infer<typeof CaseFilter>;

const CASE_ROW_SELECT = {
  id: true,
  reference: true,
  kind: true,
  title: true,
  customerName: true,
  cause: true,
  state: true,
  urgency: true,
  version: true,
  openedAt: true,
  settledAt: true,
  settledBy: true,
  lastCheckResult: true,
  nextCheckAt: true,
  assignee: { select: { name: true, email: true } },
  execution: { select: { toolId: true } },
} satisfies Prisma.CaseSelect;

type SelectedCase = Prisma.CaseGetPayload<{ select: typeof CASE_ROW_SELECT }>;

export type CaseRow = Omit<SelectedCase, "execution" | "assignee" | "lastCheckResult"> & {
  /** The released JSON name of `lastCheckResult`. */
  lastFinding: SelectedCase["lastCheckResult"];
  tool: string | null;
  assignee: string | null;
};

function toCaseRow({ execution, assignee, lastCheckResult, ...rest }: SelectedCase): CaseRow {
  return {
    ...rest,
    lastFinding: lastCheckResult,
    tool: execution?.toolId ?? null,
    assignee: assignee && getStaffDisplayName(assignee),
  };
}

function buildCaseWhere(
  { state, urgency, assignee, q }: CaseFilter,
  actor: Actor,
): Prisma.CaseWhereInput {
  // Prisma passes LIKE's wildcards through, and a search is plain text.
  const contains = { contains: q?.replace(/[\\%_]/g, "\\$&"), mode: "insensitive" } as const;
  return {
    urgency,
    ...(state === "settled" && { settledAt: { not: null } }),
    ...(state === "open" && { state }),
    ...(assignee && { assigneeId: assignee === "me" ? actor.id : null }),
    ...(q && {
      OR: [
        { reference: contains },
        { customerName: contains },
        { customerEmail: contains },
        { title: contains },
      ],
    }),
  };
}

/** Sorts open cases by urgency and age, and other filters by `settledAt` descending. */
export async function listCases(
  { db, actor }: AppContext,
  filter: CaseFilter,
): Promise<Page<CaseRow>> {
  const rows = await db.case.findMany({
    where: buildCaseWhere(filter, actor),
    select: CASE_ROW_SELECT,
    orderBy:
      filter.state === "open"
        ? [{ state: "asc" }, { urgency: "asc" }, { openedAt: "asc" }, { id: "asc" }]
        : [{ settledAt: "desc" }, { id: "desc" }],
    ...getPageWindow(filter.page),
  });
  return toPage(rows.map(toCaseRow), filter.page);
}

export async function findCaseRow({ db }: AppContext, id: string): Promise<CaseRow | null> {
  const row = await db.case.findUnique({ where: { id }, select: CASE_ROW_SELECT });
  return row && toCaseRow(row);
}
