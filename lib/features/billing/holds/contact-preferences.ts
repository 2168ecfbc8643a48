// A login's choice of reminders. Those about bills are stored as contact stops.
import { listActorPeople, personEditedEvent } from "@/lib/features/people";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import { calculateVersion } from "@/lib/platform/commands/version";
import type { UserActor } from "@/lib/platform/context/actor";
import type { AppContext, CommandContext, RootContext } from "@/lib/platform/context/app-context";
import type { OutreachChannel } from "@/lib/platform/db/generated/enums";
import { defineEventHandler, emitEvent } from "@/lib/platform/events/domain-event";
import { SUCCESS, toFieldFailure, type Result } from "@/lib/shared/result";
import { appointmentRemindersChangedEvent } from "../events";
import { buildLinkedAccountIdsSql } from "../verification/linked-accounts";
import { liftContactStops, listOwnContactStopIds, stopContact } from "./contact-stops";

export interface ContactPreferences {
  appointmentEmails: boolean;
  billEmails: boolean;
  billCalls: boolean;
}

interface StoredPreferences extends ContactPreferences {
  /** The active stops that the user may lift. */
  stops: { id: string; channel: OutreachChannel }[];
  version: string;
}

export async function loadContactPreferences(
  context: AppContext<UserActor>,
): Promise<StoredPreferences> {
  const { db, actor } = context;
  const user = await db.user.findUniqueOrThrow({ where: { id: actor.id } });
  const stops = await db.contactStop.findMany({
    where: { id: { in: await listOwnContactStopIds(context) } },
    select: { id: true, channel: true },
    orderBy: { id: "asc" },
  });
  const appointmentEmails = user.allowsAppointmentReminders;
  return {
    appointmentEmails,
    billEmails: !stops.some(({ channel }) => channel === "email"),
    billCalls: !stops.some(({ channel }) => channel === "call"),
    stops,
    version: calculateVersion([appointmentEmails, stops]),
  };
}

/** The number of the login's own person, and those of its linked accounts. */
async function listOwnPhones(context: AppContext<UserActor>): Promise<string[]> {
  const accounts = await context.db.$queryRaw<{ phone: string | null }[]>`
    SELECT phone FROM "Account" WHERE id = ANY(ARRAY(${buildLinkedAccountIdsSql(context.actor)}))`;
  const self = (await listActorPeople(context)).filter(({ isSelf }) => isSelf);
  return [...self, ...accounts].flatMap(({ phone }) => phone ?? []);
}

async function applyContactPreferences(
  context: CommandContext<UserActor>,
  preferences: ContactPreferences,
): Promise<Result> {
  const { db, actor } = context;
  const stored = await loadContactPreferences(context);
  const phones = await listOwnPhones(context);
  if (stored.billCalls && !preferences.billCalls && phones.length === 0)
    return toFieldFailure(
      "billCalls",
      "We have no phone number for you, so there are no calls to stop.",
    );
  for (const [channel, key] of [
    ["email", "billEmails"],
    ["call", "billCalls"],
  ] as const) {
    const stopIds = stored.stops.filter((stop) => stop.channel === channel).map(({ id }) => id);
    if (preferences[key]) await liftContactStops(context, stopIds);
    else
      await stopContact(context, {
        requesterEmail: actor.email,
        phones,
        account: null,
        onlyChannel: channel,
      });
  }
  const isAllowed = preferences.appointmentEmails;
  if (isAllowed !== stored.appointmentEmails) {
    await db.user.update({
      where: { id: actor.id },
      data: { allowsAppointmentReminders: isAllowed },
    });
    await emitEvent(context, appointmentRemindersChangedEvent, {
      subject: actor.id,
      payload: { isAllowed },
    });
  }
  return SUCCESS;
}

/** Allowing `billCalls` only lifts stops. It does not record consent to automated calls. */
export function updateContactPreferences(
  root: RootContext<UserActor>,
  { version, ...preferences }: ContactPreferences & { version: string },
): Promise<Result> {
  return executeCommand<UserActor, Result>(
    root,
    (context) => applyContactPreferences(context, preferences),
    {
      lock: ({ db, actor }) =>
        db.$queryRaw`SELECT id FROM "User" WHERE id = ${actor.id} FOR NO KEY UPDATE`,
      version: {
        expected: version,
        readCurrent: async (context) => (await loadContactPreferences(context)).version,
      },
    },
  );
}

/** A stop belongs to a number, so a user who has stopped calls and changes theirs gets a new stop. */
export const ownPhoneChangedHandler = defineEventHandler(
  personEditedEvent,
  async (context, { subject, payload }) => {
    const { db, actor } = context;
    if (actor.kind !== "user" || !payload.changed.split(", ").includes("phone")) return;
    const self = await db.person.findFirst({
      where: { id: subject, userId: actor.id, isSelf: true },
    });
    if (!self?.email) return;
    const requesterEmail = self.email;
    const callStops = { requesterEmail, channel: "call", liftedAt: null } as const;
    if (await db.contactStop.count({ where: callStops }))
      await stopContact(context, {
        requesterEmail,
        phones: [self.phone],
        account: null,
        onlyChannel: "call",
      });
  },
);
