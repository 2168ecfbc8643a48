/**
 * Calls `create` on first use and keeps one value per process. It is stored on `globalThis` because Next
 * evaluates a module once for pages, once for route handlers and once for instrumentation.
 */
export function createSingleton<T>(name: string, create: () => T): () => T {
  const key = Symbol.for(`duebook.${name}`);
  const values = globalThis as Record<symbol, T | undefined>;
  return () => (values[key] ??= create());
}
