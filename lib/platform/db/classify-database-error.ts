/** Prisma, Node and pool error codes for an unreachable database or a closed connection. */
const UNAVAILABLE_ERROR_CODES = new Set([
  ...["P1001", "P1002", "P1008", "P1017", "P2024", "P2028", "P2037"],
  ...["ECONNREFUSED", "ECONNRESET", "EPIPE", "ETIMEDOUT", "EHOSTUNREACH", "ENOTFOUND", "ENOENT"],
  "QUERY_TIMEOUT",
]);

/**
 * A failed connection, a server that is stopping or starting, exhausted disk, memory or connections,
 * a timeout set on the server (57014, 55P03), or a read-only server (25006).
 */
const UNAVAILABLE_SQLSTATE_PATTERN = /^(08\w{3}|57P0\d|53[123]00|57014|55P03|25006)$/;

const DISK_FULL_SQLSTATE = "53100";

/** `pg` reports these with no code. */
const UNAVAILABLE_MESSAGE_PATTERN =
  /connection terminated|timeout exceeded when trying to connect|not queryable|can't reach database|closed the connection|`(08\w{3}|57P0\d)`|terminating connection|database system is/i;

/** Prisma wraps the driver's error in `meta`, and its adapter keeps the SQLSTATE in `originalCode`. */
interface WrappedError {
  code?: string;
  originalCode?: string;
  cause?: unknown;
  meta?: { driverAdapterError?: unknown };
}

function listErrorCodes(error: unknown): string[] {
  if (typeof error !== "object" || error === null) return [];
  const { code, originalCode, cause, meta } = error as WrappedError;
  return [originalCode ?? code ?? "", ...listErrorCodes(cause ?? meta?.driverAdapterError)];
}

export function isDatabaseDiskFull(error: unknown): boolean {
  return listErrorCodes(error).includes(DISK_FULL_SQLSTATE);
}

export function isDatabaseDeadlock(error: unknown): boolean {
  return listErrorCodes(error).some((code) => code === "40P01" || code === "P2034");
}

/** A data exception or an integrity constraint violation: SQLSTATE class 22 or 23. */
export function isDatabaseDataError(error: unknown): boolean {
  return listErrorCodes(error).some((code) => /^2[23]\w{3}$/.test(code));
}

/** Distinguishes a transient outage, which is worth retrying, from a bug. */
export function isDatabaseUnavailable(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return (
    listErrorCodes(error).some(
      (code) => UNAVAILABLE_ERROR_CODES.has(code) || UNAVAILABLE_SQLSTATE_PATTERN.test(code),
    ) ||
    UNAVAILABLE_MESSAGE_PATTERN.test(error.message) ||
    isDatabaseUnavailable(error.cause)
  );
}
