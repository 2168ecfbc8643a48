import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { CommandContext, RootContext } from "@/lib/platform/context/app-context";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { lockSettings } from "@/lib/platform/settings/update-settings";
import { SUCCESS, toFailure, type Result } from "@/lib/shared/result";
import { ARCHIVE_EVENTS, type ResourceKind } from "./events";
import { listServices } from "./list-resources";
import { RESOURCE_NOT_FOUND } from "./save-resources";

/** Fails if `roomId` is an active service's only room: the owner must edit that service first. */
async function validateRoomArchivable(context: CommandContext, roomId: string): Promise<Result> {
  const service = (await listServices(context)).find(
    ({ archivedAt, roomIds }) => !archivedAt && roomIds.length === 1 && roomIds[0] === roomId,
  );
  return service
    ? toFailure(
        "BAD_REQUEST",
        `${service.name} has no other room. Change the rooms of that service first.`,
      )
    : SUCCESS;
}

/** Sets or clears `archivedAt`. Resources are never deleted, because appointments reference them. */
export function archiveResource(
  context: RootContext,
  { kind, id, isArchived }: { kind: ResourceKind; id: string; isArchived: boolean },
): Promise<Result> {
  return executeCommand(
    context,
    async (command) => {
      const { db, now } = command;
      const validation =
        kind === "room" && isArchived ? await validateRoomArchivable(command, id) : SUCCESS;
      if (!validation.ok) return validation;
      const update = { where: { id }, data: { archivedAt: isArchived ? new Date(now) : null } };
      const [record] = await {
        service: () => db.service.updateManyAndReturn(update),
        provider: () => db.provider.updateManyAndReturn(update),
        room: () => db.room.updateManyAndReturn(update),
      }[kind]();
      if (!record) return RESOURCE_NOT_FOUND;
      // Deleted, so that restoring the provider does not reactivate the token.
      if (kind === "provider" && isArchived)
        await db.calendarFeed.deleteMany({ where: { user: { providerId: id } } });
      const event = ARCHIVE_EVENTS[kind][isArchived ? "archived" : "restored"];
      await emitEvent(command, event, { subject: id, payload: { name: record.name } });
      return SUCCESS;
    },
    { lock: lockSettings },
  );
}
