import { getCallerNumber, type Attendee } from "@/lib/features/people";
import { acquireAdvisoryLocks } from "@/lib/platform/db/advisory-locks";
import type { DbTransaction } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { toFailure, type Failure } from "@/lib/shared/result";
import type { BookingContext } from "../booking-context";

const { sql } = Prisma;

interface BookingLimit {
  lockKey: string;
  maxCount: number;
  /** A SQL predicate on "Appointment" that selects the rows to count. */
  condition: Prisma.Sql;
}

/** All limits share one message, so an unverified caller cannot infer whose limit was reached. */
const LIMIT_REACHED = toFailure(
  "LIMIT_REACHED",
  "That is more upcoming appointments than can be booked this way. Our front desk can book more for you.",
);

async function listBookingLimits(
  context: BookingContext,
  attendee: Attendee,
): Promise<BookingLimit[]> {
  const { actor } = context;
  const settings = await getSettings(context);
  const limits: BookingLimit[] = [];
  const addLimit = (key: string, maxCount: number, condition: Prisma.Sql): void => {
    limits.push({ lockKey: `booking limit:${key}`, maxCount, condition });
  };
  const { id: personId } = attendee;
  if (personId !== null) {
    addLimit(`person:${personId}`, settings.maxBookingsPerPerson, sql`"personId" = ${personId}`);
  }
  if (actor.kind === "user") {
    const condition = sql`"personId" IN (SELECT id FROM "Person" WHERE "userId" = ${actor.id})`;
    addLimit(`login:${actor.id}`, settings.maxBookingsPerLogin, condition);
    return limits;
  }

  const maxCount = settings.maxBookingsPerNumber;
  addLimit(`call:${actor.sessionId}`, maxCount, sql`"bookingCallId" = ${actor.sessionId}`);
  // The calling number can be null, so `attendee.phone` is limited too.
  for (const number of new Set([await getCallerNumber(context), attendee.phone])) {
    if (number === null) continue;
    const condition = sql`id IN (
      SELECT a.id FROM "Appointment" a JOIN "Call" c ON c.id = a."bookingCallId"
      WHERE c.number = ${number}
      UNION ALL
      SELECT a.id FROM "Appointment" a JOIN "Person" p ON p.id = a."personId"
      WHERE p.phone = ${number} AND a."bookingCallId" IS NOT NULL
      UNION ALL
      SELECT a.id FROM "Appointment" a JOIN "PersonPhone" p USING ("personId")
      WHERE p.phone = ${number} AND a."bookingCallId" IS NOT NULL)`;
    addLimit(`number:${number}`, maxCount, condition);
  }
  return limits;
}

async function validateBookingCounts(
  { db, now }: BookingContext,
  limits: BookingLimit[],
): Promise<Failure | null> {
  const comparisons = limits.map(
    ({ condition, maxCount }) => sql`(
      SELECT count(*) FROM "Appointment"
      WHERE ${condition} AND status = 'booked' AND "startsAt" > ${new Date(now)}
        AND channel NOT IN ('staff', 'import')) >= ${maxCount}`,
  );
  const rows = await db.$queryRaw<unknown[]>`SELECT 1 WHERE ${Prisma.join(comparisons, " OR ")}`;
  return rows.length > 0 ? LIMIT_REACHED : null;
}

/** For a preview. It takes no lock, so the write must call `enforceBookingLimits`. */
export async function checkBookingLimits(
  context: BookingContext,
  attendee: Attendee,
): Promise<Failure | null> {
  return validateBookingCounts(context, await listBookingLimits(context, attendee));
}

/** Takes an advisory lock for each `lockKey`, so bookings that share a limit are serialized. */
export async function enforceBookingLimits(
  context: BookingContext<DbTransaction>,
  attendee: Attendee,
): Promise<Failure | null> {
  if (context.isFrontDesk) return null;
  const limits = await listBookingLimits(context, attendee);
  await acquireAdvisoryLocks(
    context.db,
    limits.map(({ lockKey }) => lockKey),
  );
  return validateBookingCounts(context, limits);
}
