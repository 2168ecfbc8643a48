import escape from "escape-html";
import { z, type ZodError } from "zod";
import type { AccessDenialReason } from "@/lib/platform/auth/access";
import {
  isDatabaseDiskFull,
  isDatabaseUnavailable,
} from "@/lib/platform/db/classify-database-error";
import { getLogger } from "@/lib/platform/telemetry/logger";
import {
  toFailure,
  type AppError,
  type ErrorCode,
  type Failure,
  type FieldError,
} from "@/lib/shared/result";
import { defineNamedSchema } from "./route-metadata";

const HTTP_STATUSES = {
  BAD_REQUEST: 400,
  FILE_UNREADABLE: 400,
  SIGNED_OUT: 401,
  BAD_CREDENTIAL: 401,
  PROFILE_UNFINISHED: 403,
  FORBIDDEN: 403,
  LINK_STALE: 403,
  CROSS_ORIGIN: 403,
  NOT_FOUND: 404,
  RECORD_CHANGED: 409,
  LINK_UNAVAILABLE: 409,
  SLOT_LOST: 409,
  CANCELLED: 409,
  TOO_LATE: 409,
  CHANGED: 409,
  UNCHANGED: 409,
  LIMIT_REACHED: 409,
  CASE_CHANGED: 409,
  SEND_IN_FLIGHT: 409,
  WRITE_STANDS: 409,
  AS_OF_REFUSED: 409,
  IMPORT_STALE: 409,
  DECISION_STALE: 409,
  BEYOND_STUDIO_LIMITS: 409,
  BODY_TOO_LARGE: 413,
  ROWS_REFUSED: 422,
  RATE_LIMITED: 429,
  INTERNAL_ERROR: 500,
  DATABASE_UNAVAILABLE: 503,
  DATABASE_DISK_FULL: 503,
  MAIL_UNAVAILABLE: 503,
} satisfies Record<ErrorCode, number>;

export function getHttpStatus({ error }: Failure): number {
  return HTTP_STATUSES[error.code];
}

export const ERROR_BODY_SCHEMA = defineNamedSchema<{ error: AppError<string>; requestId: string }>(
  "Problem",
)(
  z.object({
    error: z.object({
      code: z.string(),
      message: z.string(),
      fields: z.array(z.object({ field: z.string(), message: z.string() })).optional(),
    }),
    requestId: z.string(),
  }),
);

export function createBadRequestError(message: string, fields?: FieldError[]): Failure {
  return toFailure("BAD_REQUEST", message, fields);
}

export function fromZodError({ issues }: ZodError): Failure {
  const fields = issues
    .slice(0, 20)
    .map(({ path, message }) => ({ field: path.join("."), message }));
  const causes = fields.map(({ field, message }) => `${field || "body"}: ${message}`);
  return createBadRequestError(causes.join(" "), fields);
}

export const CROSS_ORIGIN_ERROR: Failure = toFailure(
  "CROSS_ORIGIN",
  "That request came from another site, so it was refused.",
);

export const CREDENTIAL_ERROR: Failure = toFailure(
  "BAD_CREDENTIAL",
  "The signature or token is missing, wrong or too old, or none has been set for this route.",
);

export const ACCESS_ERRORS = {
  signed_out: toFailure("SIGNED_OUT", "Sign in to go on. Nothing was changed."),
  no_profile: toFailure(
    "PROFILE_UNFINISHED",
    "Give your name and phone number on the welcome page first.",
  ),
  forbidden: toFailure("FORBIDDEN", "Your role doesn't allow this."),
  not_found: toFailure("NOT_FOUND", "There is nothing at this address."),
} as const satisfies Record<AccessDenialReason, Failure>;

/** Logs `error`, and returns a failure that exposes none of its details. */
export function handleUnexpectedError(error: unknown): Failure {
  const isDiskFull = isDatabaseDiskFull(error);
  getLogger().error(
    { error },
    isDiskFull ? "request failed: the database's disk is full" : "request failed",
  );
  // A connection can drop after its commit, so neither message claims that nothing was written.
  const advice = "It is safe to try again: nothing is ever booked or charged twice.";
  if (isDiskFull) {
    const message = `We can't save anything just now because our storage is full. ${advice}`;
    return toFailure("DATABASE_DISK_FULL", message);
  }
  return isDatabaseUnavailable(error)
    ? toFailure(
        "DATABASE_UNAVAILABLE",
        `We can't reach our records just now. Wait a minute. ${advice}`,
      )
    : toFailure("INTERNAL_ERROR", `Something went wrong on our side. ${advice}`);
}

/** A standalone HTML page, for a browser request that fails in a route handler. */
export function renderErrorDocument(failure: Failure): string {
  const [href, label] =
    getHttpStatus(failure) === 401 ? ["/sign-in", "Sign in"] : ["/", "Go to the home page"];
  return `<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<title>That didn't work</title><link rel="stylesheet" href="/problem.css">
<main><h1>That didn't work</h1><p>${escape(failure.error.message)}</p><p><a href="${href}">${label}</a></p></main></html>`;
}
