import { z } from "zod";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { DbClient } from "@/lib/platform/db/client";
import { toJsonColumn } from "@/lib/platform/db/json-column";
import { defineJobHandler, enqueueJob, type JobHandler } from "@/lib/platform/jobs/job";
import { buildSettlementSql } from "@/lib/runtime/journal/execution-repository";
import type { RuntimeServices } from "@/lib/runtime/runtime-services";
import type { ToolSuccess } from "@/lib/runtime/tools/tool";
import { toSuccess } from "@/lib/shared/result";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/shared/time/units";
import { getEncryptedRequest } from "../case-repository";
import { createSystemContext } from "../execute-case-command";
import { openCase } from "../open-case";
import { checkCase } from "./check-case";

/** Polling delays. They are a fallback for the remote system's webhook. */
const LOOKUP_DELAYS_MS = [2 * MINUTE_MS, 8 * MINUTE_MS, 30 * MINUTE_MS];

/** A failed lookup opens a case once the execution is this old. */
const LOOKUP_FAILURE_TIMEOUT_MS = DAY_MS;

/** Exceeds the duration of a bank debit. A pending write holds its lock key, so staff are alerted. */
const MAX_PENDING_DAYS = 21;

const pendingCheckJob = {
  name: "pending_check",
  queue: "reconciliation",
  payload: z.object({ executionId: z.string(), round: z.number() }),
} as const;

function schedulePendingCheck(
  db: DbClient,
  executionId: string,
  round: number,
  now: number,
): Promise<void> {
  const runAt = now + (LOOKUP_DELAYS_MS[round] ?? 4 * HOUR_MS);
  return enqueueJob(db, pendingCheckJob, {
    subject: executionId,
    payload: { executionId, round },
    runAt,
  });
}

export async function watchPendingExecution(
  services: RuntimeServices,
  executionId: string,
  output: ToolSuccess,
): Promise<boolean> {
  const result = await executeCommand(createSystemContext(services), async ({ db, now }) => {
    const { count } = await db.execution.updateMany({
      where: { id: executionId, state: "claimed" },
      data: { state: "pending", outcome: toJsonColumn(output) },
    });
    if (count === 1) await schedulePendingCheck(db, executionId, 0, now);
    return toSuccess(count === 1);
  });
  return result.ok && result.data;
}

/**
 * Looks up a write that is pending or has a case, and applies the result. With `fence` the write must
 * end now, so an inconclusive lookup opens a case. Returns false if it is still pending.
 */
export async function checkExecution(
  services: RuntimeServices,
  executionId: string,
  { fence }: { fence: boolean },
): Promise<boolean> {
  const { db, clock, transportRegistry } = services;
  const execution = await db.execution.findUnique({
    where: { id: executionId },
    include: { case: true },
  });
  if (execution?.case) await checkCase(services, execution.case.id);
  if (execution?.state !== "pending") return true;

  const lookup = await transportRegistry.lookUp(getEncryptedRequest(execution), { fence });
  const ageMs = clock() - execution.createdAt.getTime();
  if (lookup.kind === "pending") {
    if (ageMs < MAX_PENDING_DAYS * DAY_MS) return false;
    await openCase(
      services,
      executionId,
      `It is unfinished after ${MAX_PENDING_DAYS} days. ${lookup.reason}`,
    );
    return true;
  }
  if (lookup.kind === "found" || lookup.kind === "fenced") {
    const outcome = lookup.kind === "found" ? lookup.output : lookup.failure;
    await db.$executeRaw(
      buildSettlementSql(executionId, outcome, { now: clock(), from: "sender" }),
    );
    return true;
  }
  if (!fence && ageMs < LOOKUP_FAILURE_TIMEOUT_MS) return false;
  const reason = lookup.kind === "failed" ? lookup.reason : "The other system no longer knows it.";
  await openCase(
    services,
    executionId,
    `It was started, and how it ended could not be found out. ${reason}`,
  );
  return true;
}

export const fenceJob = {
  name: "fence",
  queue: "reconciliation",
  payload: z.object({ executionId: z.string() }),
} as const;

/** Stops a pending write asynchronously. */
export function enqueueFenceJob(db: DbClient, executionId: string, now: number): Promise<void> {
  return enqueueJob(db, fenceJob, { subject: executionId, payload: { executionId }, runAt: now });
}

export function createPendingExecutionHandlers(services: RuntimeServices): JobHandler[] {
  return [
    defineJobHandler(pendingCheckJob, async ({ executionId, round }, { db }) => {
      const isFinished = await checkExecution(services, executionId, { fence: false });
      if (!isFinished) await schedulePendingCheck(db, executionId, round + 1, services.clock());
    }),
    defineJobHandler(fenceJob, async ({ executionId }) => {
      await checkExecution(services, executionId, { fence: true });
    }),
  ];
}
