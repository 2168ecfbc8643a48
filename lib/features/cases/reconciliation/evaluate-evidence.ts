import { isDeepStrictEqual } from "node:util";
import { toJsonColumn } from "@/lib/platform/db/json-column";
import { enqueueJob } from "@/lib/platform/jobs/job";
import type { RuntimeServices } from "@/lib/runtime/runtime-services";
import type { ToolResult, ToolSuccess } from "@/lib/runtime/tools/tool";
import { getCaseEvidence, getDispatchMetadata, type ExecutionCaseRecord } from "../case-repository";
import { addCaseEvent } from "../case-timeline";
import { withExecutionCaseLock, type LockedCase } from "../execute-case-command";
import { caseEvidenceJob } from "../jobs/case-jobs";
import {
  createNotExecutedFailure,
  reopenCase,
  settleCase,
  type EvidenceKind,
} from "../settle-case";

/** Evidence settles an open case, and reopens one that was settled the other way. */
async function applyOutcomeToCase(
  locked: LockedCase,
  outcome: ToolResult,
  evidenceKind: EvidenceKind,
): Promise<void> {
  const { state, urgency } = locked.record;
  if (state === "open") {
    if (urgency !== "reopened") await settleCase(locked, outcome, { evidenceKind });
  } else if (outcome.ok !== (state === "happened")) {
    await reopenCase(locked, { evidenceKind });
  }
}

/** Stores the remote system's confirmation before it is evaluated, so that a crash cannot lose it. */
export async function storeEvidence(locked: LockedCase, output: ToolSuccess): Promise<void> {
  const { db, record, now } = locked;
  const stored = getCaseEvidence(record);
  if (stored?.isOverruled && isDeepStrictEqual(stored.data, output.data)) return;
  const isNew = stored === null || stored.isOverruled === true;
  // New evidence invalidates the version that staff have loaded.
  const version = record.version + (isNew ? 1 : 0);
  await db.case.updateMany({
    where: { id: record.id },
    data: { evidence: toJsonColumn(output), version },
  });
  // The caller evaluates it next. The job covers a crash in between, which no check may follow.
  const job = { subject: record.reference, payload: { caseId: record.id }, runAt: now };
  if (isNew) await enqueueJob(db, caseEvidenceJob, job);
}

export async function evaluateEvidence(services: RuntimeServices, caseId: string): Promise<void> {
  await withExecutionCaseLock(services, caseId, async (locked) => {
    const evidence = getCaseEvidence(locked.record);
    if (evidence && !evidence.isOverruled) await applyOutcomeToCase(locked, evidence, "confirmed");
  });
}

/** The time from which `not_found` proves absence, or null if the tool declares no `settleMs`. */
export function getNotFoundConclusiveAt({ execution }: ExecutionCaseRecord): number | null {
  const { settleMs, canLookUp } = getDispatchMetadata(execution);
  if (!canLookUp || settleMs === undefined || execution.deadlineAt === null) return null;
  return execution.deadlineAt.getTime() + settleMs;
}

/**
 * Compares `lookupStartedAt` with `deadlineAt` as read under the lock. A concurrent resend has
 * extended the deadline, and so makes the lookup inconclusive.
 */
export async function handleNotFoundLookup(
  services: RuntimeServices,
  caseId: string,
  lookupStartedAt: number,
): Promise<void> {
  await withExecutionCaseLock(services, caseId, async (locked) => {
    if (locked.record.evidence !== null) return;
    if (lookupStartedAt < (getNotFoundConclusiveAt(locked.record) ?? Infinity)) return;
    await applyOutcomeToCase(locked, createNotExecutedFailure(locked.record), "absent");
  });
}

/** A fence is conclusive at any time, because no later send can succeed. */
export async function handleFencedLookup(services: RuntimeServices, caseId: string): Promise<void> {
  await withExecutionCaseLock(services, caseId, (locked) =>
    applyOutcomeToCase(locked, createNotExecutedFailure(locked.record), "fenced"),
  );
}

/** Records the first send's reply after its case has opened. Only a success is evidence. */
export async function recordLateReply(
  services: RuntimeServices,
  executionId: string,
  outcome: ToolResult,
): Promise<void> {
  const record = await services.db.case.findUnique({
    where: { executionId },
    select: { id: true },
  });
  if (!record) return;
  await withExecutionCaseLock(services, record.id, async (locked) => {
    await addCaseEvent(locked, record.id, { code: outcome.ok ? "late_success" : "late_failure" });
    if (outcome.ok) await storeEvidence(locked, outcome);
  });
  await evaluateEvidence(services, record.id);
}
