import { setTimeout as sleep } from "node:timers/promises";
import { isDatabaseUnavailable } from "@/lib/platform/db/classify-database-error";
import { runPoolQuery } from "@/lib/platform/db/run-pool-query";
import { runTransaction } from "@/lib/platform/db/transaction";
import type { RuntimeServices } from "../runtime-services";
import { applyDeferredToolEffects } from "../situations/apply-tool-effects";
import type { ToolResult } from "../tools/tool";
import { buildSettlementSql } from "./execution-repository";
import type { TransportSendResult } from "./transport";
import type { EncryptedRequest } from "./transport-registry";

/** Delays between attempts to record a send result. Losing it would open a case. */
const RECORD_RETRY_DELAYS_MS = [50, 250, 1_000];

/** The session whose situations the outcome's `actions` change. */
type WriteOrigin = { sessionId: string; toolId: string };

/** Sends a claimed write and records the result. Returns null if the execution now has a case. */
export async function sendClaimedWrite(
  services: RuntimeServices,
  encrypted: EncryptedRequest,
  deadlineAt: number,
  origin: WriteOrigin,
): Promise<ToolResult | null> {
  const sendResult = await services.transportRegistry.send(encrypted, deadlineAt);
  for (const delayMs of RECORD_RETRY_DELAYS_MS) {
    try {
      return await recordSendResult(services, encrypted.executionId, sendResult, origin);
    } catch (error) {
      if (!isDatabaseUnavailable(error)) throw error;
      await sleep(delayMs);
    }
  }
  return recordSendResult(services, encrypted.executionId, sendResult, origin);
}

/** Idempotent. The session already references the execution, so it needs no update. */
async function recordSendResult(
  services: RuntimeServices,
  id: string,
  sendResult: TransportSendResult,
  origin: WriteOrigin,
): Promise<ToolResult | null> {
  const { caseGateway } = services;
  if (sendResult.kind === "unknown")
    return caseGateway.open(services, id, sendResult.reason).then(() => null);
  if (sendResult.kind === "pending")
    return (await caseGateway.watch(services, id, sendResult.output)) ? sendResult.output : null;
  const outcome = sendResult.kind === "happened" ? sendResult.output : sendResult.failure;
  if (await settleExecution(services, id, outcome, origin)) return outcome;
  await caseGateway.reportLateReply(services, id, outcome);
  return null;
}

async function settleExecution(
  { db, clock, catalog }: RuntimeServices,
  id: string,
  outcome: ToolResult,
  origin: WriteOrigin,
): Promise<boolean> {
  const now = clock();
  const sql = buildSettlementSql(id, outcome, { now, from: "sender" });
  if (!outcome.ok || !outcome.actions) return (await runPoolQuery(db, sql)).rowCount === 1;
  return runTransaction(db, async (tx) => {
    if ((await tx.$executeRaw(sql)) === 0) return false;
    await applyDeferredToolEffects(tx, catalog.situations, origin, outcome, now);
    return true;
  });
}
