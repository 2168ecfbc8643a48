import { z } from "zod";

const INVALID_DATE_MESSAGE = "Enter a real date.";

/** The bounds keep the result of `addDays` within four-digit years. */
export const DateInput = z.iso
  .date(INVALID_DATE_MESSAGE)
  .refine((date) => date >= "1971" && date < "3000", INVALID_DATE_MESSAGE);

export const TimeInput = z.iso.time({ precision: -1, error: "Enter a time such as 14:30." });
