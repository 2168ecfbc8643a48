import { DAY_MS, HOUR_MS, MINUTE_MS } from "./units";

/** The largest whole unit, for a column of ages: "now", "12 min", "3 h", "2 d". */
export function formatAge(elapsedMs: number): string {
  if (elapsedMs < MINUTE_MS) return "now";
  if (elapsedMs < HOUR_MS) return `${Math.floor(elapsedMs / MINUTE_MS)} min`;
  if (elapsedMs < DAY_MS) return `${Math.floor(elapsedMs / HOUR_MS)} h`;
  return `${Math.floor(elapsedMs / DAY_MS)} d`;
}
