import { calculateVersion } from "@/lib/platform/commands/version";
import type { DbTransaction } from "@/lib/platform/db/client";
import { toFailure, toFieldFailure, toSuccess, type Result } from "@/lib/shared/result";
import { getStaffDisplayName, listStaff } from "./list-staff";

export interface Assignment {
  /** Null unassigns the record. */
  assigneeId: string | null;
  /** `getAssigneeVersion` of the record that the form showed. Undefined skips the comparison. */
  assigneeVersion?: string;
}

export function getAssigneeVersion({ assigneeId }: Pick<Assignment, "assigneeId">): string {
  return calculateVersion(assigneeId);
}

/** Fails if the form did not show `currentAssigneeId`, or if `assigneeId` is not on the staff. */
export async function validateAssignment(
  db: DbTransaction,
  currentAssigneeId: string | null,
  { assigneeId, assigneeVersion }: Assignment,
): Promise<Result<{ assigneeName: string | null }>> {
  // The row lock orders this with the assignee's removal, which unassigns their records.
  await db.$executeRaw`SELECT FROM "User" WHERE id = ${assigneeId} FOR SHARE`;
  const staff = await listStaff(db);
  const findName = (userId: string | null): string | null => {
    const member = staff.find(({ id }) => id === userId);
    return member ? getStaffDisplayName(member) : null;
  };
  const currentVersion = getAssigneeVersion({ assigneeId: currentAssigneeId });
  if (assigneeVersion !== undefined && assigneeVersion !== currentVersion) {
    return toFailure(
      "RECORD_CHANGED",
      `This was assigned to ${findName(currentAssigneeId) ?? "nobody"} after you opened the page, so nothing was saved.`,
    );
  }
  const assigneeName = findName(assigneeId);
  return assigneeId !== null && assigneeName === null
    ? toFieldFailure("assigneeId", "Choose a member of staff.")
    : toSuccess({ assigneeName });
}
