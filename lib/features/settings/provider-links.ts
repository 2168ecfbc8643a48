import { executeCommand } from "@/lib/platform/commands/execute-command";
import { calculateVersion } from "@/lib/platform/commands/version";
import { TEAM_ROLES, type UserActor } from "@/lib/platform/context/actor";
import type { AppContext, CommandContext, RootContext } from "@/lib/platform/context/app-context";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { withSettingsLock } from "@/lib/platform/settings/update-settings";
import { SUCCESS, toFailure, toFieldFailure, type Result } from "@/lib/shared/result";
import { staffProviderLinked } from "./events";

export interface ProviderLink {
  /** The login's id. */
  id: string;
  name: string | null;
  email: string;
  providerId: string | null;
  hasFeed: boolean;
  version: string;
}

/** One row for each login with a role in `TEAM_ROLES`, whether or not it has a provider. */
export async function listProviderLinks({ db }: AppContext<unknown>): Promise<ProviderLink[]> {
  const logins = await db.user.findMany({
    where: { role: { in: TEAM_ROLES } },
    select: {
      id: true,
      name: true,
      email: true,
      providerId: true,
      calendarFeed: { select: { userId: true } },
    },
    orderBy: { name: "asc" },
  });
  return logins.map(({ calendarFeed, ...login }) => ({
    ...login,
    hasFeed: calendarFeed !== null,
    version: calculateVersion([login.providerId]),
  }));
}

/** Sets the login's `providerId` and, if it changes, deletes the feed. Requires `lockSettings`. */
export async function applyProviderLink(
  context: CommandContext,
  id: string,
  providerId: string | null,
): Promise<Result> {
  const { db } = context;
  const { email, ...current } = await db.user.findUniqueOrThrow({ where: { id } });
  if (current.providerId === providerId) return SUCCESS;
  const provider =
    providerId === null
      ? null
      : await db.provider.findFirst({
          where: { id: providerId, archivedAt: null },
          include: { login: true },
        });
  if (providerId !== null && !provider)
    return toFieldFailure("providerId", "Choose a provider from the list.");
  if (provider?.login)
    return toFieldFailure(
      "providerId",
      `${provider.name} is already linked to ${provider.login.email}.`,
    );
  await db.calendarFeed.deleteMany({ where: { userId: id } });
  await db.user.update({ where: { id }, data: { providerId } });
  const payload = { email, provider: provider?.name ?? null };
  await emitEvent(context, staffProviderLinked, { subject: id, payload });
  return SUCCESS;
}

/** A null `providerId` unlinks the login with `id`. */
export function linkProvider(
  context: RootContext<UserActor>,
  { id, providerId, version }: Pick<ProviderLink, "id" | "providerId" | "version">,
): Promise<Result> {
  const findLink = async (command: CommandContext): Promise<ProviderLink | undefined> =>
    (await listProviderLinks(command)).find((link) => link.id === id);
  return executeCommand<UserActor, Result>(
    context,
    async (command) =>
      (await findLink(command))
        ? applyProviderLink(command, id, providerId)
        : toFailure("BAD_REQUEST", "That person is no longer on the staff."),
    withSettingsLock(version, async (command) => (await findLink(command))?.version ?? null),
  );
}
