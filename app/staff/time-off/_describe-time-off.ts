import { addDays } from "@/lib/shared/time/calendar-date";
import { createLocalTimeConverter, formatDate } from "@/lib/shared/time/format-time";
import type { DateRange } from "@/lib/shared/time/intervals";

export function describeTimeOff({ startsAt, endsAt }: DateRange, timeZone: string): string {
  const toLocalTime = createLocalTimeConverter(timeZone);
  const [start, end] = [toLocalTime(startsAt.getTime()), toLocalTime(endsAt.getTime())];
  const firstDate = formatDate(start.date);
  if (end.time === "00:00") {
    const lastDate = formatDate(addDays(end.date, -1));
    if (start.time !== "00:00")
      return `${firstDate}, ${start.label} to the end of ${firstDate === lastDate ? "the day" : lastDate}`;
    return firstDate === lastDate ? `${firstDate}, all day` : `${firstDate} to ${lastDate}`;
  }
  return `${firstDate}, ${start.label} to ${start.date === end.date ? "" : `${formatDate(end.date)}, `}${end.label}`;
}
