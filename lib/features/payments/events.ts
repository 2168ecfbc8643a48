import { z } from "zod";
import { PaymentKind, PaymentState } from "@/lib/platform/db/generated/enums";
import { defineEvent } from "@/lib/platform/events/domain-event";
import { AutopayNotice } from "./autopay/autopay-step";

// The subject of each event is the account id.

export const PaymentStateChange = z.object({
  paymentId: z.string(),
  kind: z.enum(PaymentKind),
  previousState: z.enum(PaymentState),
  state: z.enum(PaymentState),
  amountMinor: z.int(),
});
export type PaymentStateChange = z.infer<typeof PaymentStateChange>;

export const paymentStateChangedEvent = defineEvent("payment.state_changed", PaymentStateChange);

export const refundOrderedEvent = defineEvent(
  "refund.ordered",
  z.object({ paymentId: z.string(), amountMinor: z.int(), reason: z.string() }),
);

/** `consent` is the authorization text that the customer accepted. */
export const autopayStartedEvent = defineEvent(
  "autopay.started",
  z.object({ card: z.string(), consent: z.string() }),
);

export const autopayDateChangedEvent = defineEvent(
  "autopay.date_changed",
  z.object({ delayDays: z.int() }),
);

export const autopayAnnouncedEvent = defineEvent("autopay.announced", AutopayNotice);

/** `retryOn` is null if the card will not be tried again. */
export const autopayDeclinedEvent = defineEvent(
  "autopay.declined",
  z.object({ retryOn: z.string().nullable() }),
);

/** The mail server permanently rejected an advance notice, which stopped autopay. */
export const autopayNoticeRejectedEvent = defineEvent("autopay.notice_rejected", z.object({}));
