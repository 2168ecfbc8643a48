import type { AppContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import type { AccountWithSettings } from "../accounts/account-snapshot";
import type { LedgerEntry } from "../ledger/ledger-repository";
import { getAccountState, type AccountState } from "../state/account-state";
import type { ChargeAllocation } from "../state/allocation";
import { CHARGE_PAGE_SIZE, listChargePage } from "../state/allocation-cache";
import { listBillNotices, type BillNotice } from "./bill-notices";
import {
  formatBillHeadline,
  getBillStatus,
  type BillHeadline,
  type BillStatus,
} from "./bill-status";

const RECENT_PAYMENT_COUNT = 10;

export interface BillItem extends ChargeAllocation {
  personName: string | null;
}

/** The content of both the customer's bill and the printed statement. */
export interface Bill {
  today: string;
  currency: string;
  state: AccountState;
  status: BillStatus;
  headline: BillHeadline;
  notices: BillNotice[];
  /** The charges of `page`, which is counted from 1. */
  items: BillItem[];
  page: number;
  pageCount: number;
  /** The latest entries that are neither charges nor voided, newest first. */
  recentPayments: LedgerEntry[];
}

async function listBillItems(db: DbClient, accountId: string, page: number): Promise<BillItem[]> {
  const charges = await listChargePage(db, accountId, page);
  const people = await db.person.findMany({
    where: { id: { in: [...new Set(charges.flatMap(({ personId }) => personId ?? []))] } },
    select: { id: true, name: true },
  });
  return charges.map((charge) => ({
    ...charge,
    personName: people.find(({ id }) => id === charge.personId)?.name ?? null,
  }));
}

/** `requestedPage` is clamped to the pages that exist. The caller has authorized the account. */
export async function loadBill(
  context: AppContext,
  snapshot: AccountWithSettings,
  requestedPage = 1,
): Promise<Bill> {
  const { db, now } = context;
  const { account, business } = snapshot;
  const today = getLocalDate(now, business.timeZone);
  const pageCount = Math.max(1, Math.ceil(account.allocation.chargeCount / CHARGE_PAGE_SIZE));
  const page = Math.min(Math.max(Math.trunc(requestedPage) || 1, 1), pageCount);
  const [items, notices, recentPayments] = await Promise.all([
    listBillItems(db, account.id, page),
    listBillNotices(context, snapshot),
    db.ledgerEntry.findMany({
      where: {
        accountId: account.id,
        type: { in: ["payment", "insurance", "credit", "write_off", "refund"] },
        correctsId: null,
        correction: null,
      },
      orderBy: [{ effectiveDate: "desc" }, { id: "desc" }],
      take: RECENT_PAYMENT_COUNT,
    }),
  ]);
  const status = getBillStatus(account, today);
  return {
    ...{ today, status, notices, items, page, pageCount, recentPayments },
    currency: business.currency,
    state: getAccountState(account, today),
    headline: formatBillHeadline(status, snapshot),
  };
}
