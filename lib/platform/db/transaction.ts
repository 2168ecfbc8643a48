import type { Database, DbTransaction } from "./client";
import { withQueryTimeout } from "./timeout-pool";

class RollbackSignal<T> extends Error {
  constructor(readonly value: T) {
    super("rolled back");
  }
}

/**
 * Commits when `work` returns; `rollback(value)` aborts and returns `value` instead. `timeoutMs`
 * limits the transaction and replaces the query timeout. Business records use `executeCommand`.
 */
export async function runTransaction<T>(
  db: Database,
  work: (tx: DbTransaction, rollback: (value: T) => never) => Promise<T>,
  timeoutMs?: number,
): Promise<T> {
  const rollback = (value: T): never => {
    throw new RollbackSignal(value);
  };
  const startTransaction = (): Promise<T> =>
    db.$transaction((tx) => work(tx as DbTransaction, rollback), { timeout: timeoutMs });
  try {
    return await (timeoutMs ? withQueryTimeout(timeoutMs, startTransaction) : startTransaction());
  } catch (error) {
    if (error instanceof RollbackSignal) return error.value as T;
    throw error;
  }
}
