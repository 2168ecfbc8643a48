import { z } from "zod";
import { Id } from "@/app/_server/field-schemas";
import { withFilters } from "@/app/_components/staff/list-controls";
import { DateInput } from "@/app/staff/_front-desk/date-schemas";
import { APPOINTMENT_REFERENCE_PREFIX, type Appointment } from "@/lib/features/booking";

export const CONFLICTS_PATH = "/staff/conflicts";
export const CONFLICT_REVIEW_PATH = `${CONFLICTS_PATH}/review`;
export const CONFLICT_RESULT_PATH = `${CONFLICTS_PATH}/result`;

/** The list's query. An invalid value is ignored. */
export const ConflictQuery = z.object({
  providerId: Id.optional().catch(undefined),
  roomId: Id.optional().catch(undefined),
  date: DateInput.optional().catch(undefined),
});
export type ConflictQuery = z.infer<typeof ConflictQuery>;

export function getConflictsPath(query: ConflictQuery & { done?: "saved" }): string {
  return withFilters(CONFLICTS_PATH, {}, query);
}

/** The value of a selected appointment in the review page's query, whose key is its reference. */
export function getSelectionVersion({ revision, status }: Appointment): string {
  return `${revision}-${status}`;
}

export function listQueryReferences(query: NodeJS.Dict<string>): string[] {
  return Object.keys(query).filter((key) => key.startsWith(APPOINTMENT_REFERENCE_PREFIX));
}
