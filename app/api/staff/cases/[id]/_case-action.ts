import { z } from "zod";
import type { RouteHandlerContext } from "@/app/_server/define-route";
import type { RouteResult } from "@/app/_server/responses";
import { findCaseRow, getStaffCasePath, MAX_CASE_NOTE_CHARS } from "@/lib/features/cases";
import type { Json } from "@/lib/shared/json";
import type { Result } from "@/lib/shared/result";

const NOTE_REQUIRED_MESSAGE = "Write a note that says what you found, and where.";

export const CaseNote = z
  .string(NOTE_REQUIRED_MESSAGE)
  .trim()
  .max(MAX_CASE_NOTE_CHARS, `Keep the note to ${MAX_CASE_NOTE_CHARS} characters.`);

export const CaseVersion = z.int("Give the version of the case that you looked at.");

/** `z.json()` is wrapped so that form coercion leaves the nested values unchanged. */
export const CaseResult = z.custom<Json>((value) => z.json().safeParse(value).success);

/** Responds with the command's failure, or else with the updated case. A form is redirected to `page`. */
export async function toCaseResponse(
  context: RouteHandlerContext<"staff", unknown>["context"],
  caseId: string,
  result: Result,
  page = getStaffCasePath(caseId),
): Promise<RouteResult> {
  if (!result.ok) return result;
  return { json: { case: await findCaseRow(context, caseId) }, page };
}
