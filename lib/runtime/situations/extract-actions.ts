import { isJsonObject, type Json } from "@/lib/shared/json";
import type { SituationActions } from "./situations";

/** Longer than any situation's name, and short enough for a timeline. */
const MAX_NAME_CHARS = 100;

function sanitizeSituationName(value: Json | undefined): string | undefined {
  return typeof value === "string"
    ? value.replace(/[\0\p{Surrogate}]/gu, "").slice(0, MAX_NAME_CHARS)
    : undefined;
}

/**
 * Splits a remote system's result into `data` and situation `actions`. An `actions` value that is
 * not an object is ordinary data, and unknown keys in one are ignored.
 */
export function extractSituationActions(result: Json): { data: Json; actions?: SituationActions } {
  if (!isJsonObject(result) || !isJsonObject(result.actions)) return { data: result };
  const { actions, ...data } = result;
  return {
    data,
    actions: {
      situation: sanitizeSituationName(actions.situation),
      resolve_situation: sanitizeSituationName(actions.resolve_situation),
    },
  };
}
