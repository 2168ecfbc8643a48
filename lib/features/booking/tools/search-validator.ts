import type { z } from "zod";
import type { Tool } from "@/lib/runtime/tools/tool";
import { resolveSlotSearch } from "../availability/resolve-slot-search";
import { toBookingToolFailure } from "./tool-results";

/** Rejects a past date, an unknown name or a canceled appointment before the flow starts. */
export function createSearchValidator(argumentsSchema: z.ZodObject): Tool["checkPreconditions"] {
  const partialSchema = argumentsSchema.partial();
  return async (input, context) => {
    const search = await resolveSlotSearch(context, partialSchema.parse(input));
    return search.ok ? null : toBookingToolFailure(search);
  };
}
