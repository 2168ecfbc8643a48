import type { AppContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import type { Execution } from "@/lib/platform/db/generated/client";
import { DAY_MS } from "@/lib/shared/time/units";
import { getActorUserId, getCaseApprover } from "../case-approver";
import {
  findCase,
  getDispatchMetadata,
  type CaseRecord,
  type ExecutionCaseRecord,
} from "../case-repository";
import { toTimelineItem, type CaseTimelineItem } from "../case-timeline";
import { canResendRequest } from "../reconciliation/check-case";
import { getNotFoundConclusiveAt } from "../reconciliation/evaluate-evidence";

/** Executions within this many days of the write are possible duplicates. */
export const DUPLICATE_WINDOW_DAYS = 7;

const MAX_DUPLICATES = 20;

export interface CaseDetails {
  record: CaseRecord;
  /** The name of the staff member who approved the write. Null for any other approver. */
  approverName: string | null;
  events: CaseTimelineItem[];
  /** Other writes on the same lock key that happened or may have. */
  possibleDuplicates: Pick<Execution, "id" | "state" | "preview" | "createdAt">[];
}

interface CaseCheckOptions {
  canCheck: boolean;
  /** Whether a check may send the request again, under its idempotency key. */
  canResend: boolean;
  /** The time from which a `not_found` lookup is conclusive, or null if it never is. */
  conclusiveAt: number | null;
}

export function getCaseCheckOptions(record: ExecutionCaseRecord, now: number): CaseCheckOptions {
  const canResend = canResendRequest(record, now);
  return {
    canCheck: getDispatchMetadata(record.execution).canLookUp || canResend,
    canResend,
    conclusiveAt: getNotFoundConclusiveAt(record),
  };
}

function listPossibleDuplicates(
  db: DbClient,
  { id, lockKey, createdAt }: Execution,
): Promise<CaseDetails["possibleDuplicates"]> {
  const windowMs = DUPLICATE_WINDOW_DAYS * DAY_MS;
  return db.execution.findMany({
    where: {
      lockKey,
      id: { not: id },
      state: { not: "did_not_happen" },
      createdAt: {
        gte: new Date(createdAt.getTime() - windowMs),
        lte: new Date(createdAt.getTime() + windowMs),
      },
    },
    select: { id: true, state: true, preview: true, createdAt: true },
    orderBy: { createdAt: "desc" },
    take: MAX_DUPLICATES,
  });
}

async function findStaffApproverName(db: DbClient, execution: Execution): Promise<string | null> {
  const id = getActorUserId(execution);
  if (id === null || getCaseApprover(execution) !== "staff") return null;
  const user = await db.user.findUnique({ where: { id }, select: { name: true, email: true } });
  return user?.name ?? user?.email ?? "A former staff member";
}

export async function getCaseDetails({ db }: AppContext, id: string): Promise<CaseDetails | null> {
  const record = await findCase(db, id);
  if (!record) return null;
  const [events, possibleDuplicates, approverName] = await Promise.all([
    db.caseEvent.findMany({ where: { caseId: id }, orderBy: { id: "desc" } }),
    record.execution ? listPossibleDuplicates(db, record.execution) : [],
    record.execution && findStaffApproverName(db, record.execution),
  ]);
  return { record, approverName, events: events.map(toTimelineItem), possibleDuplicates };
}
