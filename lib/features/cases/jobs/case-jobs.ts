import { z } from "zod";
import type { CommandContext } from "@/lib/platform/context/app-context";
import type { Case } from "@/lib/platform/db/generated/client";
import { enqueueJob } from "@/lib/platform/jobs/job";
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from "@/lib/shared/time/units";
import {
  canCheckAutomatically,
  getDispatchMetadata,
  type ExecutionCaseRecord,
} from "../case-repository";

/** The delay before each automatic check. Later checks are daily. */
const CHECK_DELAYS_MS = [5 * SECOND_MS, 30 * SECOND_MS, 5 * MINUTE_MS, HOUR_MS];

export const ESCALATE_AFTER_MS = HOUR_MS;

export const caseCheckJob = {
  name: "case_check",
  queue: "reconciliation",
  payload: z.object({ caseId: z.string(), round: z.number(), dueAt: z.number() }),
} as const;

export const caseEvidenceJob = {
  name: "case_evidence",
  queue: "reconciliation",
  payload: z.object({ caseId: z.string() }),
} as const;

export const caseEscalationJob = {
  name: "case_escalation",
  queue: "reconciliation",
  payload: z.object({ caseId: z.string() }),
} as const;

/** Stores `dueAt` as `nextCheckAt`, so that a queued check with another `dueAt` is skipped. */
export async function scheduleCaseCheck(
  { db, now }: CommandContext,
  record: ExecutionCaseRecord,
  round: number,
): Promise<void> {
  if (!canCheckAutomatically(getDispatchMetadata(record.execution))) return;
  const dueAt = now + (CHECK_DELAYS_MS[round] ?? DAY_MS);
  await db.case.updateMany({ where: { id: record.id }, data: { nextCheckAt: new Date(dueAt) } });
  const payload = { caseId: record.id, round, dueAt };
  await enqueueJob(db, caseCheckJob, { subject: record.reference, payload, runAt: dueAt });
}

export async function scheduleCaseEscalation(
  { db }: CommandContext,
  { id, reference }: Case,
  runAt: number,
): Promise<void> {
  await enqueueJob(db, caseEscalationJob, { subject: reference, payload: { caseId: id }, runAt });
}
