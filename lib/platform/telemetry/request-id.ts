import { AsyncLocalStorage } from "node:async_hooks";
import { randomUUID } from "node:crypto";
import { createSingleton } from "@/lib/shared/singleton";

const getRequestIdStorage = createSingleton("request-id", () => new AsyncLocalStorage<string>());

/** Runs `work` with a new request id, which log lines and responses include. */
export function withRequestId<T>(work: (requestId: string) => T): T {
  const requestId = randomUUID();
  return getRequestIdStorage().run(requestId, work, requestId);
}

export function getCurrentRequestId(): string | undefined {
  return getRequestIdStorage().getStore();
}
