import type { HoldKind } from "@/lib/platform/db/generated/enums";

/** An unknown payment has no `Hold` row: it lasts while its case is open. */
type HoldCause = HoldKind | "unknown_payment";

/** In order of precedence. `pause` voids the current notice, and `wait` keeps it. */
const AUTOPAY_EFFECTS = ["end", "pause", "wait", "continue"] as const;

export interface HoldPolicy {
  stopsReminders: boolean;
  autopay: (typeof AUTOPAY_EFFECTS)[number];
  emailsAutopayPause: boolean;
  /** The plan cannot break, and its grace period restarts when the hold is lifted. */
  stopsPlanDeadlines: boolean;
  blocksOffers: boolean;
  hidesPaymentPrompts: boolean;
}

const BASE_PAUSE_POLICY = {
  stopsReminders: true,
  autopay: "pause",
  emailsAutopayPause: false,
  stopsPlanDeadlines: true,
  blocksOffers: false,
  hidesPaymentPrompts: false,
} as const;

export const HOLD_POLICIES: Record<HoldCause, HoldPolicy> = {
  dispute: { ...BASE_PAUSE_POLICY, emailsAutopayPause: true },
  hardship: { ...BASE_PAUSE_POLICY, emailsAutopayPause: true },
  attorney: { ...BASE_PAUSE_POLICY, blocksOffers: true },
  bankruptcy: {
    ...BASE_PAUSE_POLICY,
    autopay: "end",
    blocksOffers: true,
    hidesPaymentPrompts: true,
  },
  import_review: BASE_PAUSE_POLICY,
  // The open case holds the account's payments lock key, which rejects a second payment.
  unknown_payment: { ...BASE_PAUSE_POLICY, autopay: "wait" },
  stop_contact: { ...BASE_PAUSE_POLICY, autopay: "continue", stopsPlanDeadlines: false },
};

/** The strictest value of each field among `causes`. */
export function combineHoldPolicies(causes: HoldCause[]): HoldPolicy {
  const policies = causes.map((cause) => HOLD_POLICIES[cause]);
  const isAnySet = (field: Exclude<keyof HoldPolicy, "autopay">): boolean =>
    policies.some((policy) => policy[field]);
  return {
    stopsReminders: isAnySet("stopsReminders"),
    autopay:
      AUTOPAY_EFFECTS.find((effect) => policies.some(({ autopay }) => autopay === effect)) ??
      "continue",
    emailsAutopayPause: isAnySet("emailsAutopayPause"),
    stopsPlanDeadlines: isAnySet("stopsPlanDeadlines"),
    blocksOffers: isAnySet("blocksOffers"),
    hidesPaymentPrompts: isAnySet("hidesPaymentPrompts"),
  };
}

/** `account.holds` must contain only active holds. */
export function getHoldPolicy(
  account: { holds: { kind: HoldKind }[] },
  { hasUnknownPayment = false } = {},
): HoldPolicy {
  const causes: HoldCause[] = account.holds.map(({ kind }) => kind);
  return combineHoldPolicies(hasUnknownPayment ? [...causes, "unknown_payment"] : causes);
}
