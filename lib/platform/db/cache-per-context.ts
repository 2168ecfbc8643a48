import type { DbClient } from "./client";

/**
 * Memoizes `read` by context identity and `args`, which spans one page or one turn. A transaction
 * has its own context, so a command never sees a value cached outside it.
 */
export function cachePerContext<
  Value,
  Key extends object = { db: DbClient },
  Args extends string[] = [],
>(
  read: (context: Key, ...args: Args) => Promise<Value>,
): (context: Key, ...args: Args) => Promise<Value> {
  const cachesByContext = new WeakMap<Key, Map<string, Promise<Value>>>();
  return (context, ...args) =>
    cachesByContext
      .getOrInsertComputed(context, () => new Map())
      .getOrInsertComputed(args.join("\0"), () => read(context, ...args));
}
