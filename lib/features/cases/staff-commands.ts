import { validateAssignment, type Assignment } from "@/lib/platform/auth/assignment";
import { getStaffDisplayName } from "@/lib/platform/auth/list-staff";
import type { UserActor } from "@/lib/platform/context/actor";
import { emitEvent } from "@/lib/platform/events/domain-event";
import type { RuntimeServices } from "@/lib/runtime/runtime-services";
import type { ToolSuccess } from "@/lib/runtime/tools/tool";
import type { Json } from "@/lib/shared/json";
import { SUCCESS, toFailure, type Failure, type Result } from "@/lib/shared/result";
import {
  findCase,
  getCaseEvidence,
  getEncryptedRequest,
  hasExecution,
  isResendInFlight,
  type CaseRecord,
} from "./case-repository";
import { addCaseEvent } from "./case-timeline";
import { caseAssigned, caseNoted, type CaseOutcome } from "./events";
import { CASE_NOT_FOUND, executeCaseCommand } from "./execute-case-command";
import { checkCase } from "./reconciliation/check-case";
import { closeCase, createNotExecutedFailure, reopenCase, settleCase } from "./settle-case";

interface StaffDecision {
  note: string;
  /** The case version that the form showed. */
  version: number;
}

interface CaseResolution extends StaffDecision {
  outcome: CaseOutcome;
  /** What the remote system shows, for the customer's receipt. */
  result?: Json;
}

export const MAX_CASE_NOTE_CHARS = 2000;

const OUTCOME_FINAL = toFailure(
  "WRITE_STANDS",
  "No outcome is in doubt in this case. To undo something, change the record itself.",
);

const RESEND_IN_FLIGHT = toFailure(
  "SEND_IN_FLIGHT",
  "The request is being sent again. Wait a few seconds for its answer.",
);

function createVersionConflict({ state, settledBy }: CaseRecord): Failure {
  const outcomeText = state === "happened" ? "it happened" : "it did not happen";
  return toFailure(
    "CASE_CHANGED",
    state === "open"
      ? "This case is open, and has changed since you loaded it. Read its timeline, then decide."
      : `${settledBy ?? "An automatic check"} got there first, and settled that ${outcomeText}.`,
  );
}

export function resolveCase(
  services: RuntimeServices,
  actor: UserActor,
  caseId: string,
  { outcome, note, version, result }: CaseResolution,
): Promise<Result> {
  const reason = { note, by: getStaffDisplayName(actor) };
  return executeCaseCommand(services, actor, caseId, async (locked) => {
    const { record, now } = locked;
    if (record.state === "open" && isResendInFlight(record, now)) return RESEND_IN_FLIGHT;
    if (record.state !== "open" || record.version !== version) return createVersionConflict(record);
    if (!hasExecution(record) || record.kind === "unheard_write") {
      if (outcome !== "happened") return OUTCOME_FINAL;
      await closeCase(locked, reason);
      return SUCCESS;
    }
    const redactedResult =
      result === undefined
        ? null
        : await services.transportRegistry.redact(getEncryptedRequest(record.execution), result);
    const data = redactedResult ?? getCaseEvidence(record)?.data ?? record.execution.preview;
    const success: ToolSuccess = { ok: true, data, message: "We checked, and this went through." };
    const toolResult = outcome === "happened" ? success : createNotExecutedFailure(record);
    await settleCase({ ...locked, record }, toolResult, reason);
    return SUCCESS;
  });
}

export function reopenCaseAsStaff(
  services: RuntimeServices,
  actor: UserActor,
  caseId: string,
  { note, version }: StaffDecision,
): Promise<Result> {
  return executeCaseCommand(services, actor, caseId, async (locked) => {
    const { record } = locked;
    if (record.state === "open" || record.version !== version) return createVersionConflict(record);
    if (!hasExecution(record) || record.kind === "unheard_write") return OUTCOME_FINAL;
    await reopenCase({ ...locked, record }, { note, by: getStaffDisplayName(actor) });
    return SUCCESS;
  });
}

export function addCaseNote(
  services: RuntimeServices,
  actor: UserActor,
  caseId: string,
  text: string,
): Promise<Result> {
  return executeCaseCommand(services, actor, caseId, async (locked) => {
    await addCaseEvent(locked, caseId, { code: "note", text, by: getStaffDisplayName(actor) });
    await emitEvent(locked, caseNoted, { subject: locked.record.reference, payload: {} });
    return SUCCESS;
  });
}

/** It leaves `Case.version` unchanged, so that it does not invalidate a pending decision. */
export function assignCase(
  services: RuntimeServices,
  actor: UserActor,
  caseId: string,
  assignment: Assignment,
): Promise<Result> {
  return executeCaseCommand(services, actor, caseId, async (locked) => {
    const { db, record } = locked;
    const { assigneeId } = assignment;
    if (record.assigneeId === assigneeId) return SUCCESS;
    const validated = await validateAssignment(db, record.assigneeId, assignment);
    if (!validated.ok) return validated;
    const assignee = validated.data.assigneeName;
    await db.case.updateMany({ where: { id: caseId }, data: { assigneeId } });
    await addCaseEvent(locked, caseId, {
      code: assignee === null ? "unassigned" : "assigned",
      text: assignee ?? undefined,
      by: getStaffDisplayName(actor),
    });
    await emitEvent(locked, caseAssigned, { subject: record.reference, payload: { assignee } });
    return SUCCESS;
  });
}

export async function checkCaseAsStaff(
  services: RuntimeServices,
  actor: UserActor,
  caseId: string,
): Promise<Result> {
  if (!(await findCase(services.db, caseId))) return CASE_NOT_FOUND;
  await checkCase(services, caseId, getStaffDisplayName(actor));
  return SUCCESS;
}
