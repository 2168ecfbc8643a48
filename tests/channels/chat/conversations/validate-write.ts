import {
  formatAppointment,
  isSameKind,
  matchesPattern,
  type AppointmentPattern,
  type AppointmentSummary,
} from "./appointment-pattern";
import type { Conversation } from "./conversation-schema";

/** A booking has only a `target`, a cancellation only a `source`, and a reschedule has both. */
export interface PreviewedWrite {
  source?: AppointmentSummary;
  target?: AppointmentSummary;
}

function matchesAny(appointment: AppointmentSummary | undefined, patterns: AppointmentPattern[]) {
  return patterns.some((pattern) => appointment && matchesPattern(appointment, pattern));
}

/** Returns why the write is wrong, or undefined. `active` is the state at the time of the preview. */
export function validateWrite(
  { source, target }: PreviewedWrite,
  active: AppointmentSummary[],
  { after, transient }: Pick<Conversation, "after" | "transient">,
): string | undefined {
  const isTransient = matchesAny(target, transient);
  if (target && !isTransient && !matchesAny(target, after))
    return `${formatAppointment(target)} is in neither after nor transient`;

  if (source) {
    // A range that contains both `source` and `target` does not require `source` to stay.
    const otherPatterns = after.filter((pattern) => !matchesAny(target, [pattern]));
    return matchesAny(source, otherPatterns) && !isTransient && !matchesAny(source, transient)
      ? `${target ? "reschedules" : "cancels"} ${formatAppointment(source)}, which must stay`
      : undefined;
  }

  if (!target) return undefined;
  const existing = active.filter((appointment) => isSameKind(appointment, target));
  const expectedCount = after.filter((pattern) => isSameKind(pattern, target)).length;
  const isDuplicate =
    existing.length >= expectedCount &&
    (!isTransient || existing.some((appointment) => !matchesAny(appointment, after)));
  return isDuplicate ? `books ${formatAppointment(target)} instead of rescheduling` : undefined;
}
