import type { CommandContext, RootContext } from "@/lib/platform/context/app-context";
import { runTransaction } from "@/lib/platform/db/transaction";
import type { Failure, Result } from "@/lib/shared/result";
import { checkVersion, type VersionCheck } from "./version";

/** Makes a command run at most once. Both steps run in the command's transaction. */
export interface IdempotencyGuard<Who, CommandResult> {
  /** Returns null once the key is claimed, or else the result to return in place of running. */
  claim(context: CommandContext<Who>): Promise<CommandResult | null>;
  /** Stores a successful `result` under the key. Returning a failure rolls the command back. */
  complete(context: CommandContext<Who>, result: CommandResult): Promise<CommandResult>;
}

export interface CommandOptions<Who, CommandResult> {
  idempotency?: IdempotencyGuard<Who, CommandResult>;
  /** Takes the lock that keeps `version` and the handler's reads valid until the commit. */
  lock?: (context: CommandContext<Who>) => Promise<unknown>;
  version?: VersionCheck<Who>;
  /** Replaces the transaction and query timeouts, for bulk commands. */
  timeoutMs?: number;
}

/**
 * The one write path for business records. In one transaction it claims the idempotency key, takes
 * the lock, checks the version and runs `handler`, which emits the command's events.
 * A failure rolls everything back, including the key, so corrected input can be sent again.
 */
export function executeCommand<Who, CommandResult extends Result<unknown, string>>(
  context: RootContext<Who>,
  handler: (context: CommandContext<Who>) => Promise<CommandResult>,
  options: CommandOptions<Who, NoInfer<CommandResult>> = {},
): Promise<NoInfer<CommandResult> | Failure> {
  const { idempotency, lock, version, timeoutMs } = options;

  async function runSteps(transaction: CommandContext<Who>): Promise<CommandResult | Failure> {
    const earlierResult = await idempotency?.claim(transaction);
    if (earlierResult) return earlierResult;
    await lock?.(transaction);
    const conflict = version && (await checkVersion(transaction, version));
    if (conflict) return conflict;
    const result = await handler(transaction);
    return result.ok && idempotency ? idempotency.complete(transaction, result) : result;
  }

  return runTransaction<CommandResult | Failure>(
    context.db,
    async (db, rollback) => {
      const result = await runSteps({ ...context, db });
      return result.ok ? result : rollback(result);
    },
    timeoutMs,
  );
}
