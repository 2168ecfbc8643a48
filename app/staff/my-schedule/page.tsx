import Link from "next/link";
import type { ReactNode } from "react";
import { PrintButton } from "@/app/_components/print-button";
import { FEED_PAGE_PATH } from "@/app/_server/feed-token-cookie";
import { MY_SCHEDULE_PATH } from "@/app/_server/home-path";
import { withQuery } from "@/app/_server/local-path";
import { DateInput } from "@/app/staff/_front-desk/date-schemas";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { loadOwnSchedule } from "@/lib/features/booking";
import { addDays, getLocalDate } from "@/lib/shared/time/calendar-date";
import { formatShortDate } from "@/lib/shared/time/format-time";
import { AgendaDay } from "./_agenda-day";
import { unlinkedScreen } from "./_unlinked-screen";

const DAY_COUNT = 7;

function renderDateLink(date: string, label: string): ReactNode {
  return (
    <Link href={withQuery(MY_SCHEDULE_PATH, { date })} prefetch={false} className="button-plain">
      {label}
    </Link>
  );
}

export default defineStaffPage({ access: "provider" }, async ({ context, business, query }) => {
  const { timeZone } = business;
  const today = getLocalDate(context.now, timeZone);
  const from = DateInput.safeParse(query.date).data ?? today;
  const to = addDays(from, DAY_COUNT - 1);
  const schedule = await loadOwnSchedule(context, { from, to });
  if (!schedule) return unlinkedScreen;
  const dates = Array.from({ length: DAY_COUNT }, (_, index) => addDays(from, index));
  return {
    title: "My schedule",
    lead: `${schedule.provider.name}, ${formatShortDate(from)} to ${formatShortDate(to)}`,
    width: "wide",
    isLive: true,
    content: (
      <>
        <nav aria-label="Dates" className="flex flex-wrap items-center gap-2 print:hidden">
          {renderDateLink(addDays(from, -DAY_COUNT), "Earlier")}
          {renderDateLink(today, "Today")}
          {renderDateLink(addDays(from, DAY_COUNT), "Later")}
          <a href={FEED_PAGE_PATH} className="button-plain sm:ml-auto">
            Calendar feed
          </a>
          <PrintButton />
        </nav>
        {dates.map((date) => (
          <AgendaDay
            key={date}
            date={date}
            isToday={date === today}
            schedule={schedule}
            timeZone={timeZone}
          />
        ))}
      </>
    ),
  };
});
