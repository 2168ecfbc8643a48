import type { Database } from "@/lib/platform/db/client";
import { formatDateTime } from "@/lib/shared/time/format-time";
import { DAY_MS, MINUTE_MS } from "@/lib/shared/time/units";
import { createWorkingDayGenerator } from "@/tests/support/working-days";

const TIME_ZONE = "America/New_York";
const STEP_MS = 30 * MINUTE_MS;
const HORIZON_DAYS = 90;
const WORKING_DAYS = 55;

/** About a third of a day's slots. The target date then advances, so no day is fully booked. */
const BOOKINGS_PER_DAY = 10;

/** An appointment as every channel describes it. */
export interface ReportedAppointment {
  reference: string;
  status: string;
  service: string;
  provider: string;
  when: string;
}

/** A provider's slot, which a client was reported to hold from `since` to `until`. */
interface SlotHold {
  provider: string;
  startsAt: number;
  endsAt: number;
  since: number;
  until: number;
}

/** Tracks appointments from the servers' responses only. */
export async function createAppointmentTracker(db: Database) {
  const services = await db.service.findMany();
  const dates = Array.from({ length: WORKING_DAYS }, createWorkingDayGenerator());
  const startsAtByLabel = new Map<string, number>();
  const first = Math.ceil(Date.now() / STEP_MS) * STEP_MS;
  for (let at = first; at < first + HORIZON_DAYS * DAY_MS; at += STEP_MS)
    startsAtByLabel.set(formatDateTime(at, TIME_ZONE), at);

  const holds: SlotHold[] = [];
  const latest = new Map<string, { reported: ReportedAppointment; hold?: SlotHold }>();

  /**
   * The previous slot is released at `requestedAt`, the earliest time at which it may be rebooked.
   */
  function recordAppointment(reported: ReportedAppointment, requestedAt: number): void {
    const previous = latest.get(reported.reference)?.hold;
    if (previous) previous.until = requestedAt;
    if (reported.status === "cancelled") return void latest.set(reported.reference, { reported });
    const startsAt = startsAtByLabel.get(reported.when);
    if (!startsAt) throw new Error(`No slot matches when="${reported.when}".`);
    const { durationMinutes } = services.find(({ name }) => name === reported.service);
    const endsAt = startsAt + durationMinutes * MINUTE_MS;
    const hold = {
      provider: reported.provider,
      startsAt,
      endsAt,
      since: performance.now(),
      until: Infinity,
    };
    holds.push(hold);
    latest.set(reported.reference, { reported, hold });
  }

  function countDoubleBookings(): number {
    const isConflict = (one: SlotHold, other: SlotHold) =>
      one.provider === other.provider &&
      one.startsAt < other.endsAt &&
      other.startsAt < one.endsAt &&
      one.since < other.until &&
      other.since < one.until;
    return holds.filter((one, at) => holds.some((other, to) => to > at && isConflict(one, other)))
      .length;
  }

  /** Counts appointments that are stored but unreported, reported but not stored, or different. */
  async function countMismatches(): Promise<number> {
    const stored = await db.appointment.findMany({ include: { provider: true } });
    const matching = stored.filter(({ reference, status, provider, startsAt }) => {
      const reported = latest.get(reference)?.reported;
      return (
        reported?.status === status &&
        reported.provider === provider.name &&
        startsAtByLabel.get(reported.when) === startsAt.getTime()
      );
    });
    const references = new Set([...latest.keys(), ...stored.map(({ reference }) => reference)]);
    return references.size - matching.length;
  }

  return {
    services,
    /** The date that all clients currently request. */
    getTargetDate: () => dates[Math.floor(holds.length / BOOKINGS_PER_DAY) % dates.length],
    recordAppointment,
    countDoubleBookings,
    countMismatches,
  };
}

/** Reads the appointments themselves, and not the reservations that the constraint guards. */
export async function findOverlaps(db: Database): Promise<string[]> {
  const rows = await db.$queryRaw<{ pair: string }[]>`
    WITH live AS (SELECT * FROM "Appointment" WHERE status <> 'cancelled')
    SELECT one.reference || ' and ' || other.reference AS pair
    FROM live one JOIN live other ON one.id < other.id AND one."startsAt"::date = other."startsAt"::date
    WHERE (one."providerId" = other."providerId" OR one."personId" = other."personId")
      AND one."startsAt" < other."endsAt" AND other."startsAt" < one."endsAt"`;
  return rows.map(({ pair }) => pair);
}
