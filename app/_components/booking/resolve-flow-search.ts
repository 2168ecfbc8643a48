import { resolveSlotSearch, SlotSearchInput, type SlotSearch } from "@/lib/features/booking";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { JsonObject } from "@/lib/shared/json";
import type { Result } from "@/lib/shared/result";

/** Resolves `flowArguments` to a search, ignoring `date`. */
export function resolveFlowSearch(
  context: AppContext,
  flowArguments: JsonObject,
): Promise<Result<SlotSearch>> {
  const input = SlotSearchInput.parse(flowArguments);
  const person = input.name ? undefined : (input.person ?? "me");
  return resolveSlotSearch(context, { ...input, person, date: undefined });
}
