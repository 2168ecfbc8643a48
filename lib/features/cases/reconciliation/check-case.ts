import type { CheckResult } from "@/lib/platform/db/generated/enums";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { DEADLINE_GRACE_MS } from "@/lib/runtime/journal/await-execution";
import type { TransportLookupResult, TransportSendResult } from "@/lib/runtime/journal/transport";
import type { RuntimeServices } from "@/lib/runtime/runtime-services";
import type { ToolSuccess } from "@/lib/runtime/tools/tool";
import {
  findCase,
  getDispatchMetadata,
  getEncryptedRequest,
  hasExecution,
  isResendInFlight,
  type ExecutionCaseRecord,
} from "../case-repository";
import { addCaseEvent, type NewCaseEvent } from "../case-timeline";
import { caseChecked } from "../events";
import { withExecutionCaseLock, type LockedCase } from "../execute-case-command";
import {
  evaluateEvidence,
  handleFencedLookup,
  handleNotFoundLookup,
  storeEvidence,
} from "./evaluate-evidence";

interface CheckResultEvent extends NewCaseEvent {
  checkResult: CheckResult;
  evidence?: ToolSuccess;
}

/** Runs the lookup and the resend that the tool declared, and settles the case if one is conclusive. */
export async function checkCase(
  services: RuntimeServices,
  caseId: string,
  by?: string,
): Promise<void> {
  const record = await findCase(services.db, caseId);
  if (!hasExecution(record) || record.kind !== "unknown_write") return;
  const { canLookUp, resendWithinMs } = getDispatchMetadata(record.execution);
  const lookupResult = canLookUp ? await lookupExecution(services, record, by) : "could_not_check";
  if (resendWithinMs !== undefined) await resendRequest(services, record, lookupResult, by);
}

async function recordCheckResult(
  locked: LockedCase,
  { checkResult, evidence, ...event }: CheckResultEvent,
): Promise<void> {
  const { db, record, now } = locked;
  const data = { lastCheckResult: checkResult, lastCheckedAt: new Date(now) };
  await db.case.updateMany({ where: { id: record.id }, data });
  await addCaseEvent(locked, record.id, event);
  if (checkResult !== record.lastCheckResult)
    await emitEvent(locked, caseChecked, {
      subject: record.reference,
      payload: { result: checkResult },
    });
  if (evidence) await storeEvidence(locked, evidence);
}

function toLookupCheckResult(lookup: TransportLookupResult): CheckResultEvent {
  switch (lookup.kind) {
    case "found":
      return { checkResult: "found", code: "lookup_found", evidence: lookup.output };
    case "not_found":
      return { checkResult: "not_found", code: "lookup_not_found" };
    case "fenced":
      return { checkResult: "not_found", code: "lookup_fenced" };
    case "pending":
      return { checkResult: "could_not_check", code: "lookup_pending", text: lookup.reason };
    case "failed":
      return { checkResult: "could_not_check", code: "lookup_failed", text: lookup.reason };
  }
}

async function lookupExecution(
  services: RuntimeServices,
  record: ExecutionCaseRecord,
  by?: string,
): Promise<CheckResult> {
  const lookupStartedAt = services.clock();
  const lookup = await services.transportRegistry.lookUp(getEncryptedRequest(record.execution));
  const event = toLookupCheckResult(lookup);
  await withExecutionCaseLock(services, record.id, (locked) =>
    recordCheckResult(locked, { by, ...event }),
  );
  if (lookup.kind === "found") await evaluateEvidence(services, record.id);
  if (lookup.kind === "not_found") await handleNotFoundLookup(services, record.id, lookupStartedAt);
  if (lookup.kind === "fenced") await handleFencedLookup(services, record.id);
  return event.checkResult;
}

/** True within `resendWithinMs` of the first send, unless the case has had a decision or evidence. */
export function canResendRequest(record: ExecutionCaseRecord, now: number): boolean {
  const { resendWithinMs, timeLimitMs } = getDispatchMetadata(record.execution);
  return (
    resendWithinMs !== undefined &&
    record.execution.state === "unknown" &&
    record.evidence === null &&
    now + timeLimitMs <= record.execution.createdAt.getTime() + resendWithinMs
  );
}

/** Commits the new `deadlineAt` before sending, so that no decision is made during the send. */
async function claimResend(locked: LockedCase, by?: string): Promise<number | null> {
  const { db, record, now } = locked;
  if (!canResendRequest(record, now) || isResendInFlight(record, now)) return null;
  const deadlineAt = now + getDispatchMetadata(record.execution).timeLimitMs;
  await db.execution.updateMany({
    where: { id: record.executionId },
    data: { deadlineAt: new Date(deadlineAt) },
  });
  await db.case.updateMany({
    where: { id: record.id },
    // This send may perform the write, so incrementing `version` invalidates what staff have seen.
    data: { sendingUntil: new Date(deadlineAt + DEADLINE_GRACE_MS), version: record.version + 1 },
  });
  await recordCheckResult(locked, { code: "resend_started", checkResult: "could_not_check", by });
  return deadlineAt;
}

/** A rejected resend proves nothing about the first send, so `lookupResult` stays valid. */
function toResendCheckResult(
  sendResult: TransportSendResult,
  lookupResult: CheckResult,
): CheckResultEvent {
  switch (sendResult.kind) {
    case "happened":
      return { checkResult: "found", code: "resend_accepted", evidence: sendResult.output };
    case "pending":
      return { checkResult: "could_not_check", code: "resend_pending" };
    case "unknown":
      return { checkResult: "could_not_check", code: "resend_unknown", text: sendResult.reason };
    case "refused": {
      const isUnsent = sendResult.failure.error.code === "TOOL_UNREACHABLE";
      return {
        checkResult: lookupResult,
        code: isUnsent ? "resend_unreachable" : "resend_rejected",
      };
    }
  }
}

async function resendRequest(
  services: RuntimeServices,
  record: ExecutionCaseRecord,
  lookupResult: CheckResult,
  by?: string,
): Promise<void> {
  const deadlineAt = await withExecutionCaseLock(services, record.id, (locked) =>
    claimResend(locked, by),
  );
  if (deadlineAt === null) return;
  const sendResult = await services.transportRegistry.send(
    getEncryptedRequest(record.execution),
    deadlineAt,
  );
  const event = toResendCheckResult(sendResult, lookupResult);
  await withExecutionCaseLock(services, record.id, async (locked) => {
    const where = { id: record.id, sendingUntil: new Date(deadlineAt + DEADLINE_GRACE_MS) };
    await locked.db.case.updateMany({ where, data: { sendingUntil: null } });
    await recordCheckResult(locked, { by, ...event });
  });
  if (sendResult.kind === "happened") await evaluateEvidence(services, record.id);
}
