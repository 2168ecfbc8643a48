import { requestClosedEvent } from "@/lib/features/requests";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import { addDays, getLocalDate } from "@/lib/shared/time/calendar-date";
import { DAY_MS } from "@/lib/shared/time/units";
import type { AccountWithSettings } from "../accounts/account-snapshot";
import { getHoldPolicy } from "../holds/hold-policy";
import type { LedgerEntry } from "../ledger/ledger-repository";
import { buildCreditSourceKey, buildReplacementSourceKey } from "../ledger/source-keys";

/** Longer than a monthly billing cycle, so a customer who looks once a month sees each notice. */
const NOTICE_DAYS = 35;
const MAX_NOTICES_PER_KIND = 3;

/** `date` is the local date of the change. */
export type BillNotice = { date: string; reference: string } & (
  | { kind: "dispute_closed"; outcome: string | null; message?: string; creditMinor?: number }
  | { kind: "plan_broken"; missedDueDate: string | null }
  | {
      kind: "entry_voided";
      entry: Pick<LedgerEntry, "type" | "description" | "amountMinor" | "effectiveDate">;
      /** The unsigned amount of the entry's replacement, if it has one. */
      correctedMinor?: number;
    }
);

interface NoticeQuery {
  db: DbClient;
  accountId: string;
  timeZone: string;
  since: Date;
}

async function listDisputeNotices(query: NoticeQuery): Promise<BillNotice[]> {
  const { db, accountId, timeZone, since } = query;
  const disputes = await db.customerRequest.findMany({
    where: { accountId, kind: "dispute", closedAt: { gte: since } },
    orderBy: { closedAt: "desc" },
    take: MAX_NOTICES_PER_KIND,
  });
  return Promise.all(
    disputes.map(async ({ id, reference, outcome, closedAt }) => {
      const [event, credit] = await Promise.all([
        db.domainEvent.findFirst({ where: { subject: reference, type: requestClosedEvent.name } }),
        db.ledgerEntry.findFirst({
          where: { sourceKey: buildCreditSourceKey(id), correction: null },
        }),
      ]);
      return {
        kind: "dispute_closed",
        reference,
        outcome,
        date: getLocalDate((closedAt ?? since).getTime(), timeZone),
        message: requestClosedEvent.payload.safeParse(event?.payload).data?.message,
        creditMinor: credit ? -credit.amountMinor : undefined,
      };
    }),
  );
}

/** Only the newest plan counts, so agreeing to another removes the notice. */
async function listPlanNotices(query: NoticeQuery): Promise<BillNotice[]> {
  const { db, accountId, timeZone, since } = query;
  const plan = await db.paymentPlan.findFirst({
    where: { accountId },
    orderBy: { createdAt: "desc" },
  });
  if (plan?.status !== "broken" || plan.endedAt === null || plan.endedAt < since) return [];
  const { reference, missedDueDate, endedAt } = plan;
  const date = getLocalDate(endedAt.getTime(), timeZone);
  return [{ kind: "plan_broken", reference, missedDueDate, date }];
}

/** Uses the original entry's description, because a correction's contains the staff note. */
async function listVoidNotices(
  { db, accountId }: NoticeQuery,
  today: string,
): Promise<BillNotice[]> {
  const corrections = await db.ledgerEntry.findMany({
    where: {
      accountId,
      correctsId: { not: null },
      effectiveDate: { gte: addDays(today, -NOTICE_DAYS) },
    },
    include: {
      corrects: {
        select: { type: true, description: true, amountMinor: true, effectiveDate: true },
      },
    },
    orderBy: [{ effectiveDate: "desc" }, { id: "desc" }],
    take: MAX_NOTICES_PER_KIND,
  });
  if (corrections.length === 0) return [];
  const sourceKeys = corrections.map(({ correctsId }) =>
    buildReplacementSourceKey(correctsId ?? ""),
  );
  const replacements = await db.ledgerEntry.findMany({ where: { sourceKey: { in: sourceKeys } } });
  return corrections.flatMap(({ id, effectiveDate: date, corrects: entry }, index) => {
    const replacement = replacements.find(({ sourceKey }) => sourceKey === sourceKeys[index]);
    const correctedMinor = replacement && Math.abs(replacement.amountMinor);
    return entry ? [{ kind: "entry_voided", reference: id, date, entry, correctedMinor }] : [];
  });
}

/** Changes of the last `NOTICE_DAYS` that the customer did not make, newest first. */
export async function listBillNotices(
  { db, now }: AppContext,
  { account, business: { timeZone } }: AccountWithSettings,
): Promise<BillNotice[]> {
  const since = new Date(now - NOTICE_DAYS * DAY_MS);
  const query = { db, accountId: account.id, timeZone, since };
  const isPaymentRequested =
    account.allocation.payableMinor > 0 && !getHoldPolicy(account).hidesPaymentPrompts;
  const notices = await Promise.all([
    listDisputeNotices(query),
    isPaymentRequested ? listPlanNotices(query) : [],
    listVoidNotices(query, getLocalDate(now, timeZone)),
  ]);
  return notices.flat().sort((left, right) => right.date.localeCompare(left.date));
}
