import { z } from "zod";
import type { DbClient } from "@/lib/platform/db/client";
import type { Case, Execution } from "@/lib/platform/db/generated/client";
import {
  DispatchMetadataSchema,
  type DispatchMetadata,
} from "@/lib/runtime/journal/dispatch-metadata";
import type { EncryptedRequest } from "@/lib/runtime/journal/transport-registry";
import type { ToolSuccess } from "@/lib/runtime/tools/tool";
import { ToolSuccessSchema } from "@/lib/runtime/tools/tool-result-schema";

export type CaseRecord = Case & { execution: Execution | null };

/** A case about a write, unlike a discrepancy case. */
export type ExecutionCaseRecord = Case & { execution: Execution; executionId: string };

/** The remote system's confirmation of the write. `isOverruled` once staff decide against it. */
const CaseEvidence = ToolSuccessSchema.extend({ isOverruled: z.boolean().optional() });

export function findCase(db: DbClient, id: string): Promise<CaseRecord | null> {
  return db.case.findUnique({ where: { id }, include: { execution: true } });
}

export function hasExecution(record: CaseRecord | null): record is ExecutionCaseRecord {
  return Boolean(record?.execution);
}

/** Throws for a local write, which has no `dispatch`. */
export function getDispatchMetadata({ dispatch }: Pick<Execution, "dispatch">): DispatchMetadata {
  return DispatchMetadataSchema.parse(dispatch);
}

/** Null if the execution has failed or has no outcome. */
export function getExecutionSuccess({ outcome }: Execution): ToolSuccess | null {
  return ToolSuccessSchema.safeParse(outcome).data ?? null;
}

export function getCaseEvidence({ evidence }: Case): z.infer<typeof CaseEvidence> | null {
  return CaseEvidence.nullable().parse(evidence);
}

export function getEncryptedRequest(execution: Execution): EncryptedRequest {
  return {
    executionId: execution.id,
    transport: getDispatchMetadata(execution).transport,
    encryptedRequest: execution.encryptedRequest ?? "",
  };
}

export function canCheckAutomatically({ canLookUp, resendWithinMs }: DispatchMetadata): boolean {
  return canLookUp || resendWithinMs !== undefined;
}

export function isResendInFlight({ sendingUntil }: Case, now: number): boolean {
  return sendingUntil !== null && sendingUntil.getTime() > now;
}
