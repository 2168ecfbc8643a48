import type { RouteResult } from "@/app/_server/responses";
import { getConflictsPath, type ConflictQuery } from "@/app/staff/conflicts/_paths";
import type { SettingsOutcome } from "@/app/staff/settings/_define-settings-page";
import { listConflicts } from "@/lib/features/booking";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { Result } from "@/lib/shared/result";

/** Redirects a successful form post to `returnPath`, whose page shows the message for `outcome`. */
export function toSavedResult(
  result: Result<unknown>,
  returnPath: string,
  outcome: SettingsOutcome = "saved",
): RouteResult {
  if (!result.ok) return result;
  return { json: { saved: true }, page: `${returnPath.split("?")[0]}?done=${outcome}` };
}

/** `toSavedResult`, but if appointments that match `filter` now have a conflict, it lists them. */
export async function toAvailabilityResult(
  context: AppContext,
  result: Result<unknown>,
  returnPath: string,
  filter: ConflictQuery,
): Promise<RouteResult> {
  const conflicts = result.ok ? await listConflicts(context, filter) : [];
  if (conflicts.length === 0) return toSavedResult(result, returnPath);
  return {
    json: { saved: true, conflicts: conflicts.map(({ reference }) => reference) },
    page: getConflictsPath({ ...filter, done: "saved" }),
  };
}
