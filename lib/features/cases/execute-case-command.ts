import { executeCommand } from "@/lib/platform/commands/execute-command";
import { SYSTEM_ACTOR, type ActorReference } from "@/lib/platform/context/actor";
import type { CommandContext, RootContext } from "@/lib/platform/context/app-context";
import type { RuntimeServices } from "@/lib/runtime/runtime-services";
import { toFailure, toSuccess, type Result } from "@/lib/shared/result";
import {
  findCase,
  hasExecution,
  type CaseRecord,
  type ExecutionCaseRecord,
} from "./case-repository";

/** A command's context while it holds the row lock of `record`. */
export interface LockedCase<Record = ExecutionCaseRecord> extends CommandContext {
  record: Record;
  /** Excludes `db`, which must not be used inside the transaction. */
  services: Pick<RuntimeServices, "catalog" | "transportRegistry">;
}

export const CASE_NOT_FOUND = toFailure("NOT_FOUND", "There is no such case.");

export function createSystemContext({ db, clock }: RuntimeServices): RootContext {
  return { db, actor: SYSTEM_ACTOR, now: clock() };
}

/**
 * Runs `handler` as a command under the case's row lock. `now` is read after the lock is acquired,
 * because `settledAt` must be later than every preview that the settlement makes stale.
 */
export function executeCaseCommand<Data>(
  services: RuntimeServices,
  actor: ActorReference,
  caseId: string,
  handler: (locked: LockedCase<CaseRecord>) => Promise<Result<Data>>,
): Promise<Result<Data>> {
  return executeCommand(
    { ...createSystemContext(services), actor },
    async (context): Promise<Result<Data>> => {
      const record = await findCase(context.db, caseId);
      if (!record) return CASE_NOT_FOUND;
      return handler({ ...context, now: services.clock(), record, services });
    },
    { lock: ({ db }) => db.$executeRaw`SELECT FROM "Case" WHERE id = ${caseId} FOR NO KEY UPDATE` },
  );
}

/** `executeCaseCommand` as the system. Null if the case is missing or has no execution. */
export async function withExecutionCaseLock<Data>(
  services: RuntimeServices,
  caseId: string,
  handler: (locked: LockedCase) => Promise<Data>,
): Promise<Data | null> {
  const result = await executeCaseCommand<Data>(
    services,
    SYSTEM_ACTOR,
    caseId,
    async ({ record, ...context }) =>
      hasExecution(record) ? toSuccess(await handler({ ...context, record })) : CASE_NOT_FOUND,
  );
  return result.ok ? result.data : null;
}
