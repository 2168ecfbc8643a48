import type { AccountFlag, AgingBucket } from "@/lib/features/billing";

export const ACCOUNTS_PATH = "/staff/accounts";

export const AGING_LABELS = {
  "1-30": "1 to 30 days",
  "31-60": "31 to 60 days",
  "61-90": "61 to 90 days",
  "over-90": "Over 90 days",
} satisfies Record<AgingBucket, string>;

export const ACCOUNT_FLAG_LABELS = {
  owing: "Balance due",
  overdue: "Overdue",
  notDue: "Not yet due",
  insurance: "Pending insurance",
  plan: "On a plan",
  hold: "On hold",
  disputed: "Disputed",
  noEmail: "No email",
  credit: "In credit",
} satisfies Record<AccountFlag, string>;
