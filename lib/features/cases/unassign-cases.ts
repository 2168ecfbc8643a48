import { getStaffDisplayName } from "@/lib/platform/auth/list-staff";
import type { UserActor } from "@/lib/platform/context/actor";
import type { CommandContext } from "@/lib/platform/context/app-context";
import { addCaseEvent } from "./case-timeline";

/** Unassigns a removed staff member's cases, including settled ones, which can be reopened. */
export async function unassignCases(
  context: CommandContext<UserActor>,
  assigneeId: string,
): Promise<void> {
  const { db, actor } = context;
  const openCases = await db.case.findMany({
    where: { assigneeId, state: "open" },
    select: { id: true },
  });
  await db.case.updateMany({ where: { assigneeId }, data: { assigneeId: null } });
  for (const { id } of openCases)
    await addCaseEvent(context, id, { code: "assignee_removed", by: getStaffDisplayName(actor) });
}
