// A customer's request to stop contact. It belongs to the address or number, not to an account.
import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { UserActor } from "@/lib/platform/context/actor";
import type { AppContext, CommandContext, RootContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import { Prisma, type Account, type ContactStop } from "@/lib/platform/db/generated/client";
import type { OutreachChannel } from "@/lib/platform/db/generated/enums";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { SUCCESS, type Result } from "@/lib/shared/result";
import { contactResumedEvent, contactStoppedEvent } from "../events";
import { getVerifiedAccountId } from "../verification/account-grant";

export type { ContactStop };

type AccountContactDetails = Pick<Account, "id" | "email" | "phone">;

interface ContactStopInput {
  /** An address that the requester has verified, by signing in or with a link that was sent to it. */
  requesterEmail: string | null;
  /** Phone numbers need no verification. */
  phones: (string | null)[];
  /** The requester's verified account. It is covered on both channels, even at a new address. */
  account: AccountContactDetails | null;
  /** Defaults to both channels. */
  onlyChannel?: OutreachChannel;
}

/** Idempotent for each requester. */
export async function stopContact(
  context: CommandContext,
  { requesterEmail, phones, account, onlyChannel }: ContactStopInput,
): Promise<void> {
  const { db, now } = context;
  const channels = [
    { channel: "email", accountAddress: account?.email, addresses: [requesterEmail] },
    { channel: "call", accountAddress: account?.phone, addresses: phones },
  ] as const;
  const targets = channels.flatMap(({ channel, accountAddress = null, addresses }) => [
    ...(account ? [{ channel, address: accountAddress, accountId: account.id }] : []),
    ...[...new Set(addresses)]
      .filter((address) => address !== null && address !== accountAddress)
      .map((address) => ({ channel, address, accountId: null })),
  ]);
  for (const target of targets) {
    if (onlyChannel && target.channel !== onlyChannel) continue;
    const stop = { ...target, requesterEmail, liftedAt: null };
    if (await db.contactStop.count({ where: stop })) continue;
    const { id } = await db.contactStop.create({ data: { ...stop, placedAt: new Date(now) } });
    await emitEvent(context, contactStoppedEvent, {
      subject: target.accountId ?? id,
      payload: { channel: target.channel, address: target.address },
    });
  }
}

/** The active stops that cover `account`, oldest first. */
export function listContactStops(
  db: DbClient,
  account: AccountContactDetails,
): Promise<ContactStop[]> {
  const addresses = [account.email, account.phone].filter((address) => address !== null);
  return db.contactStop.findMany({
    where: { liftedAt: null, OR: [{ accountId: account.id }, { address: { in: addresses } }] },
    orderBy: { id: "asc" },
  });
}

/**
 * The members of `accountIds` that must not be contacted on `channel`. A `stop_contact` hold, which
 * staff and imports place, covers its account's address and number in the same way as a stop.
 */
export async function findStoppedAccountIds(
  db: DbClient,
  accountIds: string[],
  channel: OutreachChannel,
): Promise<Set<string>> {
  const column = Prisma.raw(channel === "email" ? "email" : "phone");
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Account" a WHERE id = ANY(${accountIds}) AND (
      EXISTS (
        SELECT FROM "ContactStop"
        WHERE "liftedAt" IS NULL AND channel = ${channel}::"OutreachChannel"
          AND ("accountId" = a.id OR address = a.${column}))
      OR EXISTS (
        SELECT FROM "Account" other JOIN "Hold" h ON h."accountId" = other.id
        WHERE other.${column} = a.${column} AND h.kind = 'stop_contact' AND h."liftedAt" IS NULL))`;
  return new Set(rows.map(({ id }) => id));
}

/**
 * The active stops that a user may lift: those that they requested, those on their own address, and
 * those on their verified account. An address that two accounts share may have been stopped by the
 * other holder, so verification alone does not give the right to lift that stop.
 */
export async function listOwnContactStopIds(context: AppContext<UserActor>): Promise<string[]> {
  const { db, actor } = context;
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "ContactStop"
    WHERE "liftedAt" IS NULL AND ("requesterEmail" = ${actor.email} OR address = ${actor.email})
    UNION
    SELECT s.id FROM "Account" a JOIN "ContactStop" s
      ON s."accountId" = a.id OR s.address = a.email OR s.address = a.phone
    WHERE a.id = ${getVerifiedAccountId(context)} AND s."liftedAt" IS NULL AND (
      s."accountId" = a.id OR s."accountId" IS NULL AND NOT EXISTS (
        SELECT FROM "Account" WHERE id <> a.id AND (email = s.address OR phone = s.address)))
    ORDER BY id`;
  return rows.map(({ id }) => id);
}

/** The caller has authorized `stopIds`. */
export async function liftContactStops(
  context: CommandContext,
  stopIds: string[],
  note?: string,
): Promise<void> {
  const lifted = await context.db.contactStop.updateManyAndReturn({
    where: { id: { in: stopIds }, liftedAt: null },
    data: { liftedAt: new Date(context.now) },
  });
  for (const { id, accountId, channel, address } of lifted) {
    const payload = { channel, address, note };
    await emitEvent(context, contactResumedEvent, { subject: accountId ?? id, payload });
  }
}

/** Lifts those of `shownIds`, the stops that the page showed, that the user may lift. */
export function resumeOwnContact(
  rootContext: RootContext<UserActor>,
  shownIds: string[],
): Promise<Result> {
  return executeCommand(rootContext, async (context) => {
    const ownIds = await listOwnContactStopIds(context);
    await liftContactStops(
      context,
      ownIds.filter((id) => shownIds.includes(id)),
    );
    return SUCCESS;
  });
}
