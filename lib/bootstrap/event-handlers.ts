import { billingEventHandlers } from "@/lib/features/billing";
import { bookingEventHandlers } from "@/lib/features/booking";
import { caseEventHandlers } from "@/lib/features/cases";
import { inboxEventHandlers } from "@/lib/features/inbox";
import { paymentEventHandlers } from "@/lib/features/payments";
import { requestsEventHandlers } from "@/lib/features/requests";
import { settingsEventHandlers } from "@/lib/features/settings";
import { setEventHandlers } from "@/lib/platform/events/domain-event";

/** Subscribes each feature's handlers. Every process calls it before it runs a command. */
export function registerEventHandlers(): void {
  setEventHandlers([
    ...caseEventHandlers,
    ...bookingEventHandlers,
    ...billingEventHandlers,
    ...inboxEventHandlers,
    ...paymentEventHandlers,
    ...requestsEventHandlers,
    ...settingsEventHandlers,
  ]);
}
