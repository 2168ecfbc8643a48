import { toJsonColumn } from "@/lib/platform/db/json-column";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { createErrorWithReason } from "@/lib/runtime/errors";
import { buildSettlementSql } from "@/lib/runtime/journal/execution-repository";
import { applyDeferredToolEffects } from "@/lib/runtime/situations/apply-tool-effects";
import type { ToolFailure, ToolResult } from "@/lib/runtime/tools/tool";
import {
  getCaseEvidence,
  getDispatchMetadata,
  getEncryptedRequest,
  type CaseRecord,
} from "./case-repository";
import { addCaseEvent } from "./case-timeline";
import { caseClosed, caseReopened, caseResolved } from "./events";
import type { LockedCase } from "./execute-case-command";
import { ESCALATE_AFTER_MS, scheduleCaseCheck, scheduleCaseEscalation } from "./jobs/case-jobs";

/** What a status check proved about the write. */
export type EvidenceKind = "confirmed" | "absent" | "fenced";

interface StaffReason {
  /** The staff member's name. */
  by: string;
  note: string;
  evidenceKind?: undefined;
}

type TransitionReason =
  StaffReason | { evidenceKind: EvidenceKind; by?: undefined; note?: undefined };

export function createNotExecutedFailure({ reference }: { reference: string }): ToolFailure {
  const reason = "We checked, and this did not go through. You can ask again.";
  return { ok: false, error: createErrorWithReason("TOOL_REJECTED", reason, { reference }) };
}

/**
 * Settles a case for a status check, a late reply or staff: records `outcome` in the journal, which
 * releases the lock key, and emits `case.resolved`.
 */
export async function settleCase(
  locked: LockedCase,
  outcome: ToolResult,
  { evidenceKind, by, note }: TransitionReason,
): Promise<void> {
  const { db, record, now, services } = locked;
  const { execution } = record;
  const state = outcome.ok ? "happened" : "did_not_happen";
  const evidence = getCaseEvidence(record);
  await db.$executeRaw(buildSettlementSql(execution.id, outcome, { now, from: "case" }));
  if (execution.state !== "happened")
    await applyDeferredToolEffects(db, services.catalog.situations, execution, outcome, now);
  await services.transportRegistry.apply(db, getEncryptedRequest(execution), outcome, now);
  await db.case.updateMany({
    where: { id: record.id },
    data: {
      state,
      version: record.version + 1,
      settledAt: new Date(now),
      settledBy: by ?? null,
      nextCheckAt: null,
      // Staff have seen this evidence, so only different evidence may reopen the case.
      ...(!outcome.ok &&
        evidence && { evidence: toJsonColumn({ ...evidence, isOverruled: true }) }),
    },
  });
  await addCaseEvent(locked, record.id, {
    code: `settled_${evidenceKind ?? state}`,
    text: note,
    by,
  });
  await emitEvent(locked, caseResolved, {
    subject: record.reference,
    payload: { outcome: state, note },
  });
  // Staff may have looked before the remote system finished, so lookups continue.
  if (!evidenceKind && !outcome.ok && getDispatchMetadata(execution).canLookUp)
    await scheduleCaseCheck(locked, record, 0);
}

/** Blocks the lock key again. Only staff can then settle: the customer may have written twice. */
export async function reopenCase(
  locked: LockedCase,
  { evidenceKind, by, note }: TransitionReason,
): Promise<void> {
  const { db, record, now } = locked;
  const version = record.version + 1;
  await db.case.updateMany({
    where: { id: record.id },
    data: { state: "open", urgency: "reopened", version, settledAt: null, settledBy: null },
  });
  const code = evidenceKind ? (`reopened_${evidenceKind}` as const) : "reopened";
  await addCaseEvent(locked, record.id, { code, text: note, by });
  await emitEvent(locked, caseReopened, { subject: record.reference, payload: { note } });
  await scheduleCaseCheck(locked, record, 0);
  await scheduleCaseEscalation(locked, record, evidenceKind ? now : now + ESCALATE_AFTER_MS);
}

/** Closes a case with no unknown outcome. No execution changes, and no notification is sent. */
export async function closeCase(
  locked: LockedCase<CaseRecord>,
  { by, note }: StaffReason,
): Promise<void> {
  const { db, record, now } = locked;
  await db.case.updateMany({
    where: { id: record.id },
    data: {
      state: "happened",
      version: record.version + 1,
      settledAt: new Date(now),
      settledBy: by,
    },
  });
  const code = record.kind === "unheard_write" ? "closed_customer_told" : "closed";
  await addCaseEvent(locked, record.id, { code, text: note, by });
  await emitEvent(locked, caseClosed, { subject: record.reference, payload: { note } });
}
