import { formatDateTime, formatDuration } from "@/lib/shared/time/format-time";
import type { OfferedSlot } from "../appointments/book-appointment";
import type { AvailableSlot } from "../availability/list-available-slots";

/** `date` and `time` are `when` in the tools' input format. */
type SlotPreview = {
  service: string;
  provider: string;
  when: string;
  length: string;
  date: string;
  time: string;
};

export function buildSlotPreview(
  slot: OfferedSlot,
  availableSlot: AvailableSlot,
  timeZone: string,
): SlotPreview {
  const { service, date, time } = availableSlot;
  return {
    service: service.name,
    provider: service.providers.find(({ id }) => id === slot.providerId)?.name ?? "Any provider",
    when: formatDateTime(slot.startsAt, timeZone),
    length: formatDuration(slot.durationMinutes),
    date,
    time,
  };
}

/** The lock key that serializes writes to one person's appointments. */
export function buildBookingLockKey(personKey: string): string {
  return `bookings:${personKey}`;
}
