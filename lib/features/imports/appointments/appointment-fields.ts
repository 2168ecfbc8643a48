import { parseBooleanCell } from "../cells/common-fields";
import { CellParseError, type ImportFields, type ImportRow } from "../cells/import-field";
import { personImportFields } from "../people/person-fields";
import {
  formatClockTime,
  parseDateTimeCell,
  parseDurationCell,
  type DateTimeCell,
} from "./parse-time-cells";

const parseTextCell = (text: string): string => text;

/** Accepts yes or no, a word such as "canceled", or the date on which the flag was set. */
function parseFlagCell(text: string): boolean | CellParseError {
  // Databases export a null date as zeros or as their minimum date.
  if (/^0+[-/]0+[-/]0+\b|\b(?:0001|1753|1899|1900|1970)\b/.test(text)) return false;
  if (/^(?:cancell?ed|deleted|archived|no.?show|break|t)$|^\d{5}(?:\.\d+)?$/i.test(text))
    return true;
  if (/^f$/i.test(text)) return false;
  return /\d[-/.]\w+[-/.]\d|[a-z]{3}.* \d{4}\b/i.test(text) || parseBooleanCell(text);
}

const formatTimeSample = ({ text, time }: DateTimeCell): string =>
  time ? formatClockTime(time) : text;

const listAliases = (aliases: string): string[] => aliases.split(/,\s+/);

// Only `parseFlagCell` rejects a row. Other cells are validated once their row is known to be imported.
export const appointmentImportFields = {
  ...personImportFields,
  service: {
    label: "Service",
    aliases: listAliases(`service, service name, services, appointment type, appointment type name,
      appt type, visit type, event type name, event type, treatment name, procedure, procedures,
      proc descript, treatment, type, category, pc catname, appointment reason, appt reason, reason`),
    parse: parseTextCell,
  },
  provider: {
    label: "Provider",
    aliases: listAliases(`provider, provider name, doctor, dentist, practitioner, practitioner name,
      clinician, therapist, staff, staff member name, staff member, staff name, team member, employee,
      calendar, prov, prov abbr, provider id, provnum, prov num, provider last name,
      practitioner last name, hygienist, host, user name`),
    parse: parseTextCell,
  },
  date: {
    label: "Date",
    aliases: listAliases(`appointment date, appt date, apt date, visit date, date, start date,
      starts at, start at, start date time, start date and time, apt date time, appt date time,
      appointment date time, appointment start, date time, date and time, event date, pc event date,
      start, when, start time, appointment start time, appointment time`),
    parse: parseDateTimeCell,
    toSample: ({ text, date, time }: DateTimeCell) =>
      date ? [date, time && formatClockTime(time)].filter(Boolean).join(" ") : text,
    type: "date",
  },
  time: {
    label: "Time",
    aliases: listAliases(`time, start time, appointment time, appt time, apt time, visit time,
      appointment start time, pc start time, start, starts at, from`),
    parse: parseDateTimeCell,
    toSample: formatTimeSample,
  },
  endTime: {
    label: "End time",
    aliases: listAliases(`end time, ends at, end at, end date time, end date and time, end,
      appointment end, appointment end time, pc end time, finish time, finish, stop time, to`),
    parse: parseDateTimeCell,
    toSample: formatTimeSample,
  },
  timeZone: {
    label: "Time zone",
    aliases: ["time zone", "tz", "utc offset"],
    parse: parseTextCell,
  },
  durationMinutes: {
    label: "Minutes",
    aliases: listAliases(`minutes, duration minutes, duration in minutes, duration, length, mins,
      appointment length, appt length, appointment duration, pc duration, pattern`),
    parse: parseDurationCell,
    isDetail: true,
  },
  status: {
    label: "Status",
    aliases: listAliases(`appointment status, appt status, apt status, pc apptstatus, visit status,
      booking status, event status, status, appointment state, state`),
    parse: parseTextCell,
  },
  isCanceled: {
    label: "Canceled",
    aliases: ["canceled", "cancelled"]
      .flatMap((word) =>
        listAliases(`${word}, is ${word}, ${word} at, ${word} on, ${word} date, date ${word}`),
      )
      .concat("cancellation date", "cancellation time", "cancel date"),
    parse: parseFlagCell,
  },
  isDeleted: {
    label: "Deleted",
    aliases: ["deleted", "is deleted", "deleted at"],
    parse: parseFlagCell,
  },
  isArchived: {
    label: "Archived",
    aliases: ["archived", "is archived", "archived at"],
    parse: parseFlagCell,
  },
  isBreak: {
    label: "Break",
    aliases: ["break", "is break", "blocked", "is blocked"],
    parse: parseFlagCell,
  },
  notes: {
    label: "Staff notes",
    aliases:
      listAliases(`notes, note, comments, comment, staff notes, notes text, appointment notes,
      appointment note, appt note, meeting notes, note from business`),
    parse: parseTextCell,
  },
} satisfies ImportFields;

export type AppointmentRow = ImportRow<typeof appointmentImportFields>;
