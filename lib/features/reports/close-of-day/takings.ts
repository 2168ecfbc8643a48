import { sumAmounts } from "@/lib/shared/money/sum-amounts";

/** The methods of money that a member of staff takes. */
export const DESK_METHODS = ["cash", "check", "terminal", "other"] as const;
export const STRIPE_METHODS = ["online", "autopay"] as const;

export type TakingsMethod =
  (typeof DESK_METHODS)[number] | (typeof STRIPE_METHODS)[number] | "insurance";

interface NamedRecord {
  id: string;
  name: string;
}

export interface TakingsEntry {
  id: string;
  account: NamedRecord;
  description: string;
  /** The day whose takings it changes, as YYYY-MM-DD. */
  date: string;
  recordedAt: number;
  /** Recorded after the end of the report's day. */
  isLate: boolean;
  kind: "payment" | "refund" | "chargeback" | "void";
  method: TakingsMethod;
  /** Positive for money received. */
  amountMinor: number;
  /** The `Payment.id`, if the money moved through Stripe. */
  paymentId: string | null;
  recordedBy: NamedRecord | null;
  /** For a void or a replacement, the `recordedBy` of the original entry. */
  takenBy: NamedRecord | null;
}

export interface Takings {
  /** The entries whose `date` is the report's, whenever they were recorded. */
  entries: TakingsEntry[];
  /** The entries that were recorded on the day for another `date`. No total includes them. */
  otherDayEntries: TakingsEntry[];
}

/** `netMinor` is the sum of the rest. The first three are final once the day has ended. */
export interface TakingsTotals {
  receivedMinor: number;
  refundedMinor: number;
  voidedMinor: number;
  lateMinor: number;
  netMinor: number;
}

export function sumTakings(entries: TakingsEntry[]): TakingsTotals {
  const sumKinds = (...kinds: TakingsEntry["kind"][]): number =>
    sumAmounts(entries.filter(({ kind, isLate }) => !isLate && kinds.includes(kind)));
  return {
    receivedMinor: sumKinds("payment"),
    refundedMinor: sumKinds("refund", "chargeback"),
    voidedMinor: sumKinds("void"),
    lateMinor: sumAmounts(entries.filter(({ isLate }) => isLate)),
    netMinor: sumAmounts(entries),
  };
}

export function filterByMethod(
  entries: TakingsEntry[],
  methods: readonly TakingsMethod[],
): TakingsEntry[] {
  return entries.filter(({ method }) => methods.includes(method));
}

/** The net amount of `entries` by `paymentId`. */
export function sumByPayment(entries: TakingsEntry[]): Map<string, number> {
  const amounts = new Map<string, number>();
  for (const { paymentId, amountMinor } of entries)
    if (paymentId !== null) amounts.set(paymentId, (amounts.get(paymentId) ?? 0) + amountMinor);
  return amounts;
}
