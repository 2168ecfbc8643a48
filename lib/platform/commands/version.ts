import { hash } from "node:crypto";
import type { CommandContext } from "@/lib/platform/context/app-context";
import { toFailure, type Failure } from "@/lib/shared/result";

type Version = string | number;

/** An optimistic lock: the command runs only if the record is as its user saw it. */
export interface VersionCheck<Who> {
  /** The version that the form showed. Undefined skips the check, as for a new record. */
  expected: Version | undefined;
  /** Reads the current version. Null, for a missing record, is left for the handler to report. */
  readCurrent(context: CommandContext<Who>): Promise<Version | null>;
  /** Replaces the default failure, `RECORD_CHANGED`. */
  conflict?: Failure;
}

const RECORD_CHANGED = toFailure(
  "RECORD_CHANGED",
  "Someone changed this after you opened the page, so nothing was saved. Check the current details and try again.",
);

/**
 * The version of a record that has no version column: a hash of the values that its form edits.
 * A change to any other value of the record therefore causes no conflict.
 */
export function calculateVersion(editedValues: unknown): string {
  return hash("sha256", JSON.stringify(editedValues ?? null), "base64url").slice(0, 16);
}

/** Returns the conflict, or null if the command may run. */
export async function checkVersion<Who>(
  context: CommandContext<Who>,
  check: VersionCheck<Who>,
): Promise<Failure | null> {
  if (check.expected === undefined) return null;
  const current = await check.readCurrent(context);
  return current === null || current === check.expected ? null : (check.conflict ?? RECORD_CHANGED);
}
