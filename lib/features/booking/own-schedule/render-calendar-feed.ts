import { hash } from "node:crypto";
import ical from "ical-generator";
import { hashSessionToken } from "@/lib/platform/auth/session-token";
import { TEAM_ROLES } from "@/lib/platform/context/actor";
import type { AppContext } from "@/lib/platform/context/app-context";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { DAY_MS } from "@/lib/shared/time/units";
import { buildOwnAppointmentFilter } from "./load-own-schedule";

export const FEED_PAST_DAYS = 14;
export const FEED_FUTURE_DAYS = 180;

/** The polling interval that the feed suggests. A calendar client can ignore it. */
const REFRESH_SECONDS = 15 * 60;

/** The first letter of the first and last words of `name`: "J.L." */
export function formatInitials(name: string): string {
  const letters = name.split(/\s+/).flatMap((word) => /\p{L}\p{M}*/u.exec(word)?.[0] ?? []);
  const initials = letters.filter((_, index) => index === 0 || index === letters.length - 1);
  return initials.map((letter) => `${letter.toUpperCase()}.`).join("");
}

/** The provider whose feed has `token`. Null if it is revoked or the provider is archived. */
export function findFeedProvider(
  { db }: AppContext<unknown>,
  token: string,
): Promise<{ id: string } | null> {
  const calendarFeed = { tokenHash: hashSessionToken(token) };
  return db.provider.findFirst({
    where: { archivedAt: null, login: { role: { in: TEAM_ROLES }, calendarFeed } },
    select: { id: true },
  });
}

/** Third parties store the feed, so an event has only its times and the person's initials or name. */
export async function renderCalendarFeed(
  context: AppContext<unknown>,
  providerId: string,
): Promise<string> {
  const { db, now } = context;
  const business = await getSettings(context);
  const appointments = await db.appointment.findMany({
    where: buildOwnAppointmentFilter(providerId, {
      startsAt: now - FEED_PAST_DAYS * DAY_MS,
      endsAt: now + FEED_FUTURE_DAYS * DAY_MS,
    }),
    select: {
      id: true,
      revision: true,
      startsAt: true,
      endsAt: true,
      person: { select: { name: true } },
    },
    orderBy: { startsAt: "asc" },
  });
  const calendar = ical({
    name: business.name,
    prodId: "//Duebook//Duebook//EN",
    ttl: REFRESH_SECONDS,
  });
  for (const { id, revision, startsAt, endsAt, person } of appointments) {
    calendar.createEvent({
      // `id` is the UID of the customer's invitation, which this event must not be linkable to.
      id: hash("sha256", `feed:${id}`, "base64url"),
      sequence: revision,
      stamp: new Date(now),
      start: startsAt,
      end: endsAt,
      summary: business.hasFullNamesInFeeds
        ? person.name
        : formatInitials(person.name) || "Appointment",
    });
  }
  return `${calendar.toString()}\r\n`;
}
