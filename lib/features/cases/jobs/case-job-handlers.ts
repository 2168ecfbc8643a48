import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { defineJobHandler, type JobHandler } from "@/lib/platform/jobs/job";
import type { RuntimeServices } from "@/lib/runtime/runtime-services";
import { SUCCESS } from "@/lib/shared/result";
import { DAY_MS } from "@/lib/shared/time/units";
import { addCaseEvent } from "../case-timeline";
import { caseEscalated } from "../events";
import { executeCaseCommand, withExecutionCaseLock } from "../execute-case-command";
import { checkCase } from "../reconciliation/check-case";
import { evaluateEvidence } from "../reconciliation/evaluate-evidence";
import { createPendingExecutionHandlers } from "../reconciliation/pending-executions";
import { caseCheckJob, caseEscalationJob, caseEvidenceJob, scheduleCaseCheck } from "./case-jobs";

/** How long lookups continue after staff settle a case as `did_not_happen`. */
const POST_SETTLEMENT_CHECK_MS = DAY_MS;

/** The next check is queued before this one runs, so that a crash cannot end the series. */
async function runScheduledCheck(
  services: RuntimeServices,
  { caseId, round, dueAt }: { caseId: string; round: number; dueAt: number },
): Promise<void> {
  const isDue = await withExecutionCaseLock(services, caseId, async (locked) => {
    const { db, record, now } = locked;
    if (record.nextCheckAt?.getTime() !== dueAt) return false;
    if (record.settledAt === null || now < record.settledAt.getTime() + POST_SETTLEMENT_CHECK_MS) {
      await scheduleCaseCheck(locked, record, round + 1);
    } else {
      await db.case.updateMany({ where: { id: caseId }, data: { nextCheckAt: null } });
    }
    return true;
  });
  if (isDue) await checkCase(services, caseId);
}

/** Raises an open case's urgency and alerts staff. Elapsed time never settles a case. */
async function escalateCase(services: RuntimeServices, caseId: string): Promise<void> {
  await executeCaseCommand(services, SYSTEM_ACTOR, caseId, async (locked) => {
    const { db, record } = locked;
    if (record.state !== "open") return SUCCESS;
    // Opening and each reopening queue an escalation, and an earlier one may still be queued.
    const lastEvent = await db.caseEvent.findFirst({
      where: { caseId, kind: { in: ["escalated", "reopened"] } },
      orderBy: { id: "desc" },
    });
    if (lastEvent?.kind === "escalated") return SUCCESS;
    await db.case.updateMany({
      where: { id: caseId, urgency: "checking" },
      data: { urgency: "needs_person" },
    });
    await addCaseEvent(locked, caseId, { code: "escalated" });
    await emitEvent(locked, caseEscalated, { subject: record.reference, payload: {} });
    return SUCCESS;
  });
}

export function createCaseJobHandlers(services: RuntimeServices): JobHandler[] {
  return [
    defineJobHandler(caseCheckJob, (payload) => runScheduledCheck(services, payload)),
    defineJobHandler(caseEvidenceJob, ({ caseId }) => evaluateEvidence(services, caseId)),
    defineJobHandler(caseEscalationJob, ({ caseId }) => escalateCase(services, caseId)),
    ...createPendingExecutionHandlers(services),
  ];
}
