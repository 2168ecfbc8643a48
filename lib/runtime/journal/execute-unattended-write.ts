import { randomUUID } from "node:crypto";
import type { RuntimeServices } from "../runtime-services";
import { loadSession } from "../session/session-repository";
import type { FrozenRemoteWrite, ToolResult } from "../tools/tool";
import { awaitExecution } from "./await-execution";
import type { DispatchMetadata } from "./dispatch-metadata";
import { claimUnattendedWrite, type ClaimOwner } from "./execution-repository";
import { findJournalEntry, isExecutionInFlight, type JournalEntry } from "./journal-entry";
import { sendClaimedWrite } from "./send-claimed-write";

/** A write approved outside a flow: by a stored consent or on a staff form. */
export interface UnattendedWrite
  extends Omit<ClaimOwner, "now">, Pick<DispatchMetadata, "title" | "customer"> {
  approvalKey: string;
  toolId: string;
  write: FrozenRemoteWrite;
}

/** "blocked": not sent, because an earlier write on the lock key is unfinished or unknown. */
export type UnattendedWriteResult = ToolResult | "unknown" | "blocked";

/** A repeated approval key waits for the result of the first execution. */
async function awaitExecutionResult(
  services: RuntimeServices,
  initialEntry: JournalEntry,
): Promise<UnattendedWriteResult> {
  await awaitExecution(services, initialEntry);
  const { outcome, openCase } =
    (await findJournalEntry(services.db, initialEntry.approvalKey)) ?? initialEntry;
  return outcome && openCase === null ? outcome : "unknown";
}

/**
 * Claims, sends and settles as a confirmation does. A repeated `approvalKey` gets the first result.
 */
export async function executeUnattendedWrite(
  services: RuntimeServices,
  unattended: UnattendedWrite,
): Promise<UnattendedWriteResult> {
  const { db, transportRegistry, clock, caseGateway } = services;
  const { approvalKey, toolId, write, title, customer, sessionId } = unattended;
  const { execution, lock } = await loadSession(db, sessionId, {
    approvalKey,
    lockKey: write.lockKey,
  });
  if (execution) return awaitExecutionResult(services, execution);
  const holder = lock?.holder;
  if (
    holder &&
    (holder.openCase !== null ||
      isExecutionInFlight(holder) ||
      !(await caseGateway.fence(services, holder.id)))
  )
    return "blocked";

  const now = clock();
  const encrypted = transportRegistry.encrypt(
    randomUUID(),
    write.delivery.transport,
    write.request,
  );
  const deadlineAt = now + write.delivery.timeLimitMs;
  const remote = { encrypted, deadlineAt, dispatch: { ...write.delivery, title, customer } };
  const approval = { approvalKey, toolId, write, frozenAt: now };
  if (await claimUnattendedWrite(db, { ...unattended, now }, approval, remote)) {
    return (await sendClaimedWrite(services, encrypted, deadlineAt, unattended)) ?? "unknown";
  }
  const concurrentExecution = (await loadSession(db, sessionId, { approvalKey })).execution;
  return concurrentExecution ? awaitExecutionResult(services, concurrentExecution) : "blocked";
}
