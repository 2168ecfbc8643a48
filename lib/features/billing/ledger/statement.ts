import type { DbClient } from "@/lib/platform/db/client";
import type { BusinessSettings } from "@/lib/platform/settings/business-settings";
import { formatMoney } from "@/lib/shared/money/money";
import { sumAmounts } from "@/lib/shared/money/sum-amounts";
import { formatShortDate } from "@/lib/shared/time/format-time";
import type { AccountSnapshot } from "../accounts/account-snapshot";
import type { LabeledValue } from "../plans/plan-terms";
import type { EntryType } from "./entry-types";

/** A correction has the type, and so the heading, of its original. */
const HEADING_BY_ENTRY_TYPE = {
  charge: "Charges",
  interest: "Interest",
  fee: "Fees",
  payment: "Payments",
  refund: "Payments",
  insurance: "Payments",
  credit: "Credits",
  write_off: "Credits",
} as const satisfies Record<EntryType, string>;

interface EntryTotal {
  type: EntryType;
  /** The first entry's date. */
  startDate: string;
  /** True for the charges on `startDate`. A payment on that date is listed under Payments. */
  isOpening: boolean;
  amountMinor: number;
}

/** Returns at most two rows for each type, whatever the size of the ledger. */
function listEntryTotals(db: DbClient, accountId: string): Promise<EntryTotal[]> {
  return db.$queryRaw`
    SELECT type::text, "startDate", type = 'charge' AND "effectiveDate" = "startDate" AS "isOpening",
      sum("amountMinor")::float8 AS "amountMinor"
    FROM "LedgerEntry",
      (SELECT min("effectiveDate") AS "startDate" FROM "LedgerEntry" WHERE "accountId" = ${accountId}) AS start
    WHERE "accountId" = ${accountId} GROUP BY 1, 2, 3`;
}

/** The opening amount, the total per heading and pending insurance. The last line is their sum. */
export async function getStatementLines(
  { db }: { db: DbClient },
  account: Pick<AccountSnapshot, "id" | "allocation">,
  today: string,
  currency: string,
): Promise<LabeledValue[]> {
  const totals = await listEntryTotals(db, account.id);
  const { insurancePendingMinor } = account.allocation;
  const amounts: [label: string, amountMinor: number][] = [
    [
      `Amount on ${formatShortDate(totals[0]?.startDate ?? today)}`,
      sumAmounts(totals.filter(({ isOpening }) => isOpening)),
    ],
  ];
  for (const heading of new Set(Object.values(HEADING_BY_ENTRY_TYPE))) {
    const changes = totals.filter(
      ({ type, isOpening }) => !isOpening && HEADING_BY_ENTRY_TYPE[type] === heading,
    );
    amounts.push([`${heading} since`, sumAmounts(changes)]);
  }
  if (insurancePendingMinor > 0) amounts.push(["Expected from insurance", -insurancePendingMinor]);
  const shareMinor = sumAmounts(totals) - insurancePendingMinor;
  amounts.push([shareMinor < 0 ? "In credit now" : "Amount now", Math.abs(shareMinor)]);
  return amounts.map(([label, amountMinor]) => [label, formatMoney(amountMinor, currency)]);
}

export function formatDisputeInstructions(
  { phone, address }: BusinessSettings,
  billingUrl: string,
): string {
  const options = [
    `go to ${billingUrl}`,
    phone && `call ${phone}`,
    address && `write to ${address}`,
  ];
  const list = new Intl.ListFormat("en-US", { type: "disjunction" }).format(
    options.filter(Boolean),
  );
  return `If you think that any of this is wrong, ${list}. While we look into it, reminders stop and the disputed amount is not due.`;
}
