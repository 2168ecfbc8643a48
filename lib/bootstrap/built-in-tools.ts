import { billingTools } from "@/lib/features/billing";
import { bookingTools } from "@/lib/features/booking";
import { paymentsTools } from "@/lib/features/payments";
import { settingsTools } from "@/lib/features/settings";
import type { Tool } from "@/lib/runtime/tools/tool";

/** Sorted, because bundlers disagree on the order of a module's exports. */
export const builtInTools = Object.values<Tool>({
  ...billingTools,
  ...bookingTools,
  ...paymentsTools,
  ...settingsTools,
}).sort((left, right) => (left.id < right.id ? -1 : 1));
