import { unassignInboxItems } from "@/lib/features/inbox";
import { listStaff, type StaffMember } from "@/lib/platform/auth/list-staff";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import { calculateVersion } from "@/lib/platform/commands/version";
import { isStaffRole, TEAM_ROLES, type Role, type UserActor } from "@/lib/platform/context/actor";
import type { AppContext, CommandContext, RootContext } from "@/lib/platform/context/app-context";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { lockSettings, withSettingsLock } from "@/lib/platform/settings/update-settings";
import { SUCCESS, toFailure, toFieldFailure, type Result } from "@/lib/shared/result";
import { staffInvited, staffRemoved, staffRoleChanged } from "./events";
import { applyProviderLink } from "./provider-links";

export async function listStaffRoles({
  db,
}: AppContext<unknown>): Promise<(StaffMember & { role: Role; version: string })[]> {
  return (await listStaff(db, TEAM_ROLES)).map((member) => ({
    ...member,
    version: calculateVersion(member.role),
  }));
}

export function inviteStaff(
  context: RootContext<UserActor>,
  {
    email,
    role,
    providerId = null,
  }: { email: string; role: Exclude<Role, "customer">; providerId?: string | null },
): Promise<Result> {
  return executeCommand(
    context,
    async (command) => {
      if ((await listStaffRoles(command)).some((member) => member.email === email))
        return toFieldFailure("email", `${email} is on the staff already.`);
      if (role === "provider" && providerId === null)
        return toFieldFailure("providerId", "Choose the provider whose schedule they will see.");
      const { id } = await command.db.user.upsert({
        where: { email },
        create: { email, role },
        update: { role },
      });
      await emitEvent(command, staffInvited, { subject: id, payload: { email, role } });
      return applyProviderLink(command, id, providerId);
    },
    { lock: lockSettings },
  );
}

/** The `role` "customer" removes the user from the staff, and keeps their appointments and bills. */
export function changeStaffRole(
  context: RootContext<UserActor>,
  { id, role, version }: { id: string; role: Role; version: string },
): Promise<Result> {
  async function changeRole(command: CommandContext<UserActor>): Promise<Result> {
    const staff = await listStaffRoles(command);
    const member = staff.find((candidate) => candidate.id === id);
    if (!member) return toFailure("BAD_REQUEST", "That person is no longer on the staff.");
    if (role !== "owner" && !staff.some((other) => other !== member && other.role === "owner"))
      return toFailure(
        "BAD_REQUEST",
        "There must always be an owner. Make somebody else an owner first.",
      );
    await command.db.user.updateMany({ where: { id }, data: { role } });
    const isRemoved = role === "customer";
    if (isRemoved) {
      await command.db.session.deleteMany({ where: { userId: id } });
      await applyProviderLink(command, id, null);
    }
    if (!isStaffRole(role)) await unassignInboxItems(command, id);
    await emitEvent(command, isRemoved ? staffRemoved : staffRoleChanged, {
      subject: id,
      payload: { email: member.email, role },
    });
    return SUCCESS;
  }

  return executeCommand<UserActor, Result>(
    context,
    changeRole,
    withSettingsLock(
      version,
      async (command) =>
        (await listStaffRoles(command)).find((member) => member.id === id)?.version ?? null,
    ),
  );
}
