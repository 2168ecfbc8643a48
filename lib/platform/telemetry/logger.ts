import pino, { type Logger } from "pino";
import { createSingleton } from "@/lib/shared/singleton";
import { getCurrentRequestId } from "./request-id";
import { getCurrentTraceId } from "./span";

/** Omits `message`, because database, SMTP and API errors can contain personal data. */
function serializeError(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  return {
    type: error.name,
    code: "code" in error ? error.code : undefined,
    stack: error.stack?.match(/(?<=^ {4}at ).*:\d+:\d+\)?$/gm),
    cause: error.cause === undefined ? undefined : serializeError(error.cause),
  };
}

/** The token in an opt-out path is a credential. */
function redactPath(path: string): string {
  return path.replace(/(?<=\/opt-out\/).+/, "[token]");
}

/** JSON lines on standard output. Log ids, codes and timings: never names, addresses or input. */
export const getLogger = createSingleton("log", (): Logger =>
  pino({
    level: process.env.LOG_LEVEL?.trim() || "info",
    base: null,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    mixin: () => ({ requestId: getCurrentRequestId(), traceId: getCurrentTraceId() }),
    serializers: { error: serializeError, path: redactPath },
  }),
);
