import { validateAssignment, type Assignment } from "@/lib/platform/auth/assignment";
import { listStaff, type StaffMember } from "@/lib/platform/auth/list-staff";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { UserActor } from "@/lib/platform/context/actor";
import type { AppContext, CommandContext } from "@/lib/platform/context/app-context";
import { Prisma } from "@/lib/platform/db/generated/client";
import { emitEvent } from "@/lib/platform/events/domain-event";
import type { RuntimeServices } from "@/lib/runtime/runtime-services";
import { SUCCESS, toFailure, type Result } from "@/lib/shared/result";
import { inboxItemAssigned } from "./events";
import { INBOX_SOURCES } from "./inbox-kinds";
import type { InboxSource } from "./inbox-source";

const getTableSql = ({ table }: InboxSource): Prisma.Sql => Prisma.raw(`"${table}"`);

export function listAssignees({ db }: AppContext): Promise<StaffMember[]> {
  return listStaff(db);
}

export async function assignInboxItem(
  services: RuntimeServices,
  actor: UserActor,
  id: string,
  assignment: Assignment,
): Promise<Result> {
  const { assigneeId } = assignment;
  for (const source of INBOX_SOURCES) {
    const [item] = await source.loadItems(services.db, [id]);
    if (!item) continue;
    if (source.assign) return source.assign(services, actor, id, assignment);
    const table = getTableSql(source);
    const rootContext = { db: services.db, actor, now: services.clock() };
    return executeCommand(rootContext, async (context): Promise<Result> => {
      const { db } = context;
      const [current] = await db.$queryRaw<[Pick<Assignment, "assigneeId">]>`
        SELECT "assigneeId" FROM ${table} WHERE id = ${id} FOR NO KEY UPDATE`;
      if (current.assigneeId === assigneeId) return SUCCESS;
      const validated = await validateAssignment(db, current.assigneeId, assignment);
      if (!validated.ok) return validated;
      await db.$executeRaw`UPDATE ${table} SET "assigneeId" = ${assigneeId} WHERE id = ${id}`;
      await emitEvent(context, inboxItemAssigned, {
        subject: item.reference ?? id,
        payload: { assignee: validated.data.assigneeName },
      });
      return SUCCESS;
    });
  }
  return toFailure("NOT_FOUND", "There is no such item in the inbox.");
}

/** Unassigns a removed staff member's items, including closed ones, which can reopen. */
export async function unassignInboxItems(
  context: CommandContext<UserActor>,
  assigneeId: string,
): Promise<void> {
  for (const source of INBOX_SOURCES) {
    await (source.unassignAll?.(context, assigneeId) ??
      context.db.$executeRaw`
        UPDATE ${getTableSql(source)} SET "assigneeId" = NULL WHERE "assigneeId" = ${assigneeId}`);
  }
}
