import { formatHolderName } from "@/lib/features/billing";
import { getStaffDisplayName } from "@/lib/platform/auth/list-staff";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import type { Prisma } from "@/lib/platform/db/generated/client";
import { PAGE_SIZE, type Page } from "@/lib/platform/db/pagination";
import { DispatchMetadataSchema } from "@/lib/runtime/journal/dispatch-metadata";
import type { ToolCatalog } from "@/lib/runtime/tools/tool-catalog";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";
import type { DateRange } from "@/lib/shared/time/intervals";

/** In the order of the list. */
export const DAY_APPROVAL_STATUSES = ["unknown", "waiting", "failed", "confirmed"] as const;
export type DayApprovalStatus = (typeof DAY_APPROVAL_STATUSES)[number];

/** Large enough that an ordinary day prints whole. */
export const DAY_PAGE_SIZE = 500;

export interface DayApproval {
  id: string;
  createdAt: number;
  title: string;
  channel: string;
  customerName: string | null;
  status: DayApprovalStatus;
  openCase: { id: string; reference: string; ownerName: string | null } | null;
}

export interface DayApprovals {
  counts: Record<DayApprovalStatus, number>;
  page: Page<DayApproval>;
  /** The most urgent approvals from before the day whose outcome is unknown now. */
  earlierUnknown: DayApproval[];
  hasMoreEarlierUnknown: boolean;
}

interface StatusRow {
  id: string;
  status: DayApprovalStatus;
}

const EXECUTION_FIELDS = {
  id: true,
  createdAt: true,
  toolId: true,
  channel: true,
  actor: true,
  lockKey: true,
  dispatch: true,
  case: { select: { id: true, reference: true, state: true, assignee: true } },
} satisfies Prisma.ExecutionSelect;

/** A reopened case makes a settled execution unknown again. An identity check is not an approval. */
function queryDayStatuses(db: DbClient, { startsAt, endsAt }: DateRange): Promise<StatusRow[]> {
  return db.$queryRaw`
    SELECT id, CASE
      WHEN state IN ('claimed', 'unknown') OR (
        SELECT c.state = 'open' AND c.kind = 'unknown_write' FROM "Case" c WHERE c."executionId" = e.id)
        THEN 'unknown'
      WHEN state = 'pending' THEN 'waiting' WHEN state = 'happened' THEN 'confirmed' ELSE 'failed'
      END AS status
    FROM "Execution" e
    WHERE "createdAt" >= ${startsAt} AND "createdAt" < ${endsAt} AND "lockKey" NOT LIKE 'verification:%'
    ORDER BY "createdAt", id`;
}

/** A `claimed` execution has no case until its deadline. */
function queryEarlierUnknown(db: DbClient, before: Date): Promise<StatusRow[]> {
  return db.$queryRaw`
    (SELECT "executionId" AS id, 'unknown' AS status FROM "Case" c
      WHERE state = 'open' AND kind = 'unknown_write'
        AND (SELECT "createdAt" FROM "Execution" WHERE id = c."executionId") < ${before}
      ORDER BY urgency, "openedAt", c.id LIMIT ${PAGE_SIZE + 1})
    UNION ALL
    SELECT id, 'unknown' FROM "Execution" WHERE state = 'claimed' AND "createdAt" < ${before}`;
}

/** A lock key ends with the id of a person or an account, and an actor key with that of a login. */
function getKeyId(key: string): string {
  return key.slice(key.lastIndexOf(":") + 1);
}

async function loadNamesById(db: DbClient, keys: string[]): Promise<Map<string, string | null>> {
  const where = { id: { in: [...new Set(keys.map(getKeyId))] } };
  const [users, people, accounts] = await Promise.all([
    db.user.findMany({ where, select: { id: true, name: true } }),
    db.person.findMany({ where, select: { id: true, name: true } }),
    db.account.findMany({ where, select: { id: true, firstName: true, lastName: true } }),
  ]);
  const holders = accounts.map((account) => ({ id: account.id, name: formatHolderName(account) }));
  return new Map([...users, ...people, ...holders].map(({ id, name }) => [id, name]));
}

async function describeApprovals(
  db: DbClient,
  { tools }: ToolCatalog,
  rows: StatusRow[],
): Promise<DayApproval[]> {
  if (rows.length === 0) return [];
  const executions = await db.execution.findMany({
    where: { id: { in: rows.map(({ id }) => id) } },
    select: EXECUTION_FIELDS,
  });
  const names = await loadNamesById(
    db,
    executions.flatMap(({ lockKey, actor }) => [lockKey, actor]),
  );
  const executionsById = new Map(executions.map((execution) => [execution.id, execution]));
  return rows.flatMap(({ id, status }) => {
    const execution = executionsById.get(id);
    if (!execution) return [];
    const { toolId, channel, lockKey, actor, case: record } = execution;
    const dispatch = DispatchMetadataSchema.safeParse(execution.dispatch).data;
    const ownerName = record?.assignee ? getStaffDisplayName(record.assignee) : null;
    return {
      id,
      status,
      channel,
      createdAt: execution.createdAt.getTime(),
      title: dispatch?.title ?? tools.get(toolId)?.title ?? formatKeyAsLabel(toolId),
      customerName:
        names.get(getKeyId(lockKey)) ??
        dispatch?.customer.name ??
        names.get(getKeyId(actor)) ??
        null,
      openCase:
        record?.state === "open" ? { id: record.id, reference: record.reference, ownerName } : null,
    };
  });
}

/** The page of `rows` with the 1-based number `page`. */
export function sliceDayPage<Row>(rows: Row[], page: number): Page<Row> {
  const endIndex = page * DAY_PAGE_SIZE;
  const nextPage = rows.length > endIndex ? page + 1 : null;
  return { rows: rows.slice(endIndex - DAY_PAGE_SIZE, endIndex), page, nextPage };
}

/** The approvals that were given during `day`, each with its present status. */
export async function loadDayApprovals(
  { db }: Pick<AppContext, "db">,
  catalog: ToolCatalog,
  day: DateRange,
  pageNumber = 1,
): Promise<DayApprovals> {
  const [dayRows, earlierRows] = await Promise.all([
    queryDayStatuses(db, day),
    queryEarlierUnknown(db, day.startsAt),
  ]);
  const groups = Object.groupBy(dayRows, ({ status }) => status);
  const { unknown = [], waiting = [], failed = [], confirmed = [] } = groups;
  const page = sliceDayPage([...unknown, ...waiting, ...failed, ...confirmed], pageNumber);
  const [rows, earlierUnknown] = await Promise.all([
    describeApprovals(db, catalog, page.rows),
    describeApprovals(db, catalog, earlierRows.slice(0, PAGE_SIZE)),
  ]);
  return {
    counts: {
      unknown: unknown.length,
      waiting: waiting.length,
      failed: failed.length,
      confirmed: confirmed.length,
    },
    page: { ...page, rows },
    earlierUnknown,
    hasMoreEarlierUnknown: earlierRows.length > PAGE_SIZE,
  };
}
