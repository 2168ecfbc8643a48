export { CALENDAR_ABBREVIATIONS, CALENDAR_WORDS, MONTH, WEEKDAY } from "./calendar-words";
export { parseCalendarExpressions } from "./parse-calendar-expressions";
export { summarizeCalendar, type CalendarSummary } from "./summarize-calendar";
export { findPastDates } from "./find-past-dates";
