import { linkPeopleByEmail } from "@/lib/platform/auth/link-people";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { UserActor } from "@/lib/platform/context/actor";
import type { RootContext } from "@/lib/platform/context/app-context";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { SUCCESS, type Result } from "@/lib/shared/result";
import { isSameName } from "@/lib/shared/text/match-name";
import { setPrimaryPhone } from "./apply-person-changes";
import { profileFinishedEvent } from "./events";
import { listProfileMatches } from "./match-profile";

/**
 * Sets a new login's `name` and calls `linkPeopleByEmail`. The linked person who matches gets
 * `isSelf`; if there is none, one is created. Does nothing if the login already has a name.
 * With `keepsStoredPhone`, `phone` does not replace the number of a person on file.
 */
export function completeProfile(
  root: RootContext<UserActor>,
  { name, phone }: { name: string; phone: string },
  { keepsStoredPhone = false } = {},
): Promise<Result> {
  return executeCommand(root, async (context) => {
    const { db, actor } = context;
    // A concurrent duplicate request waits for this row lock, and then matches no row.
    const { count } = await db.user.updateMany({
      where: { id: actor.id, name: null },
      data: { name },
    });
    if (count === 0) return SUCCESS;

    await linkPeopleByEmail(db, actor.email);
    const matches = await listProfileMatches(context, { name, phone });
    const existing = matches.find(
      (person) => person.userId !== null && (matches.length === 1 || isSameName(person.name, name)),
    );
    const self = existing
      ? await db.person.update({
          where: { id: existing.id },
          data: { isSelf: true, version: { increment: 1 } },
        })
      : await db.person.create({
          data: {
            name,
            phone,
            email: actor.email,
            userId: actor.id,
            isSelf: true,
            isSelfRegistered: true,
          },
        });
    if (existing && !(keepsStoredPhone && existing.phone !== null))
      await setPrimaryPhone(context, self.id, phone);
    await emitEvent(context, profileFinishedEvent, { subject: self.id, payload: {} });
    return SUCCESS;
  });
}
