import { toFailure } from "@/lib/shared/result";

export const APPOINTMENT_NOT_FOUND = toFailure(
  "NOT_FOUND",
  "You have no appointment with that reference.",
);

export const APPOINTMENT_CHANGED = toFailure(
  "CHANGED",
  "That appointment was changed after you opened this page. Look at it again first.",
);

export const SLOT_LOST = toFailure("SLOT_LOST", "That time is no longer free.");
