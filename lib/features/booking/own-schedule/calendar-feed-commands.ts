import { randomBytes } from "node:crypto";
import { hashSessionToken } from "@/lib/platform/auth/session-token";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { UserActor } from "@/lib/platform/context/actor";
import type { AppContext, RootContext } from "@/lib/platform/context/app-context";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { lockSettings } from "@/lib/platform/settings/update-settings";
import { SUCCESS, toFailure, toSuccess, type Result } from "@/lib/shared/result";
import { calendarFeedCreated, calendarFeedRevoked } from "../events";
import { findOwnProvider } from "./load-own-schedule";

const TOKEN_BYTES = 32;

/** The actor's feed. `isTokenCurrent` is true if `token` is its token. */
export async function findCalendarFeed(
  { db, actor }: AppContext<UserActor>,
  token = "",
): Promise<{ createdAt: Date; isTokenCurrent: boolean } | null> {
  const feed = await db.calendarFeed.findUnique({ where: { userId: actor.id } });
  return (
    feed && {
      createdAt: feed.createdAt,
      isTokenCurrent: feed.tokenHash === hashSessionToken(token),
    }
  );
}

/** Replaces the actor's feed. It has no idempotency key, because the journal would store `token`. */
export function createCalendarFeed(
  context: RootContext<UserActor>,
): Promise<Result<{ token: string }>> {
  return executeCommand<UserActor, Result<{ token: string }>>(
    context,
    async (command) => {
      const { db, actor, now } = command;
      const provider = await findOwnProvider(command);
      if (!provider || provider.archivedAt)
        return toFailure("BAD_REQUEST", "Your login isn't linked to an active provider.");
      const token = randomBytes(TOKEN_BYTES).toString("base64url");
      const values = { tokenHash: hashSessionToken(token), createdAt: new Date(now) };
      await db.calendarFeed.upsert({
        where: { userId: actor.id },
        create: { userId: actor.id, ...values },
        update: values,
      });
      const payload = { provider: provider.name };
      await emitEvent(command, calendarFeedCreated, { subject: actor.id, payload });
      return toSuccess({ token });
    },
    // Archiving, unlinking and removal take the same lock to delete the feed.
    { lock: lockSettings },
  );
}

export function revokeCalendarFeed(context: RootContext<UserActor>): Promise<Result> {
  return executeCommand<UserActor, Result>(context, async (command) => {
    const userId = command.actor.id;
    const { count } = await command.db.calendarFeed.deleteMany({ where: { userId } });
    if (count > 0) await emitEvent(command, calendarFeedRevoked, { subject: userId, payload: {} });
    return SUCCESS;
  });
}
