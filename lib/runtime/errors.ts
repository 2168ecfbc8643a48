import type { JsonObject } from "@/lib/shared/json";
import type { AppError } from "@/lib/shared/result";

const NO_CHANGES_MESSAGE = "Nothing was booked or charged.";

/** A stale page may predate a write that its user has since confirmed. */
const STALE_STEP_MESSAGE =
  "Nothing was booked or charged by this step, and anything that you confirmed before still stands. Go on from an up-to-date page.";

/** Each message states what happened, whether anything was written, and what to do next. */
const ERROR_MESSAGES = {
  TOOL_NOT_FOUND: `That isn't something we offer here. ${NO_CHANGES_MESSAGE} Choose from the home page.`,
  TOOL_NOT_AVAILABLE: `That step isn't open to you yet. ${NO_CHANGES_MESSAGE} Finish the step before it first.`,
  INPUT_SCHEMA_VIOLATION: `Some details can't be used. ${NO_CHANGES_MESSAGE} Correct them and try again.`,
  INPUT_SELECTION_STALE: `That choice is out of date. ${STALE_STEP_MESSAGE}`,
  CONFIRMATION_STALE: `That confirmation is out of date. ${STALE_STEP_MESSAGE}`,
  SESSION_EXPIRED: `This page was open for too long. ${NO_CHANGES_MESSAGE} Start this step again.`,
  SESSION_BUSY: `Too many of your requests arrived at once, so this one was dropped. ${NO_CHANGES_MESSAGE} Try again.`,
  AUTH_REJECTED: `Our records system refused access. ${NO_CHANGES_MESSAGE} Please call us.`,
  TOOL_REJECTED: `That request was turned down. ${NO_CHANGES_MESSAGE} Check the details, or call us.`,
  TOOL_UNREACHABLE: `We couldn't reach our records system. ${NO_CHANGES_MESSAGE} Try again in a few minutes.`,
  TOOL_TIMEOUT: `Our records system took too long to answer. ${NO_CHANGES_MESSAGE} Try again in a few minutes.`,
  TOOL_SERVER_ERROR: `Our records system had a fault. ${NO_CHANGES_MESSAGE} Try again in a few minutes.`,
  TOOL_REDIRECT_BLOCKED: `Our records system pointed us somewhere unexpected, so we stopped. ${NO_CHANGES_MESSAGE} Please call us.`,
  TOOL_OUTPUT_SCHEMA_VIOLATION: `Our records system gave an answer that we couldn't read. ${NO_CHANGES_MESSAGE} Please call us.`,
  TOOL_EXECUTION_UNCERTAIN:
    "We are checking whether this went through. Please don't repeat it: we will tell you as soon as we know.",
  DEPENDENCY_LIMIT: `That needed more look-ups than we allow. ${NO_CHANGES_MESSAGE} Please call us.`,
  RATE_LIMITED: `That was too many requests in a short time. ${NO_CHANGES_MESSAGE} Wait a minute and try again.`,
  RATE_SESSION_LIMIT: `This sign-in has reached its limit of requests. ${NO_CHANGES_MESSAGE} Sign out and in again to go on.`,
  ROUTING_NO_MATCH: `I didn't understand that. ${NO_CHANGES_MESSAGE} What would you like to do? Try other words, or use a button.`,
  MODEL_PROVIDER_ERROR: `The assistant isn't answering. ${NO_CHANGES_MESSAGE} The forms still work.`,
  MODEL_TIMEOUT: `The assistant took too long. ${NO_CHANGES_MESSAGE} The forms still work.`,
} as const;

export type RuntimeErrorCode = keyof typeof ERROR_MESSAGES;

export const RUNTIME_ERROR_CODES = Object.keys(ERROR_MESSAGES) as RuntimeErrorCode[];

export interface RuntimeError extends Omit<AppError<RuntimeErrorCode>, "fields"> {
  details?: RuntimeErrorDetails;
}

export interface RuntimeErrorDetails {
  /** For invalid input: each field's JSON pointer and error message. */
  problems?: { pointer: string; message: string }[];
  /** For invalid input or an expired step: the invocation that retries with the same input. */
  retry?: ToolInvocation;
  /** A fallback invocation, for a caller who cannot use this tool. */
  instead?: ToolInvocation;
  /** For an unavailable tool: the name of the required grant. */
  needs?: string;
  /** With `needs`: the session holds that grant, but with another value than `expectedGrants` gave. */
  isGrantChanged?: boolean;
  /** For rejected terms: the terms that apply. */
  current?: JsonObject;
  /** For an unknown outcome: the reference of its case. */
  reference?: string;
  /** For a rate limit: which limit was reached. */
  limit?: "messages" | "tool_calls";
  retryAfterMs?: number;
}

export interface ToolInvocation {
  tool: string;
  arguments: JsonObject;
  expectedGrants?: Record<string, string>;
}

export function createRuntimeError(
  code: RuntimeErrorCode,
  details?: RuntimeErrorDetails,
): RuntimeError {
  return { code, message: ERROR_MESSAGES[code], details };
}

/**
 * An error whose `reason` states the cause and the remedy: "That date has passed. Choose another."
 */
export function createErrorWithReason(
  code: RuntimeErrorCode,
  reason: string,
  details?: RuntimeErrorDetails,
): RuntimeError {
  return { code, message: `${reason} ${NO_CHANGES_MESSAGE}`, details };
}
