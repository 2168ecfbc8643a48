/** The codes that a command or a route can fail with. `app/_server` maps each to an HTTP status. */
export type ErrorCode =
  // Any request
  | "BAD_REQUEST"
  | "BODY_TOO_LARGE"
  | "NOT_FOUND"
  | "RATE_LIMITED"
  | "RECORD_CHANGED"
  | "INTERNAL_ERROR"
  | "DATABASE_UNAVAILABLE"
  | "DATABASE_DISK_FULL"
  // Authentication and authorization
  | "SIGNED_OUT"
  | "PROFILE_UNFINISHED"
  | "FORBIDDEN"
  | "CROSS_ORIGIN"
  | "BAD_CREDENTIAL"
  | "LINK_STALE"
  | "LINK_UNAVAILABLE"
  | "MAIL_UNAVAILABLE"
  // Appointments and people
  | "SLOT_LOST"
  | "CANCELLED"
  | "TOO_LATE"
  | "CHANGED"
  | "UNCHANGED"
  | "LIMIT_REACHED"
  // Cases
  | "CASE_CHANGED"
  | "SEND_IN_FLIGHT"
  | "WRITE_STANDS"
  // Imports
  | "FILE_UNREADABLE"
  | "AS_OF_REFUSED"
  | "IMPORT_STALE"
  | "DECISION_STALE"
  | "ROWS_REFUSED"
  // The phone agent
  | "BEYOND_STUDIO_LIMITS";

export interface FieldError {
  field: string;
  message: string;
}

/** An expected failure. `message` is shown to the user, and no logic compares it. */
export interface AppError<Code extends string = ErrorCode> {
  code: Code;
  message: string;
  fields?: FieldError[];
}

export interface Success<Data> {
  ok: true;
  data: Data;
}

export interface Failure<Code extends string = ErrorCode> {
  ok: false;
  error: AppError<Code>;
}

/** Expected failures are returned as values. Only bugs and outages throw. */
export type Result<Data = null, Code extends string = ErrorCode> = Success<Data> | Failure<Code>;

export function toSuccess<Data>(data: Data): Success<Data> {
  return { ok: true, data };
}

/** The result of a command that returns no data. */
export const SUCCESS: Success<null> = toSuccess(null);

export function toFailure<Code extends string = ErrorCode>(
  code: Code,
  message: string,
  fields?: FieldError[],
): Failure<Code> {
  return { ok: false, error: { code, message, ...(fields && { fields }) } };
}

/** Invalid input in one field. */
export function toFieldFailure(field: string, message: string): Failure<"BAD_REQUEST"> {
  return toFailure("BAD_REQUEST", message, [{ field, message }]);
}
