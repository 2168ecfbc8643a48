import { getActorKey } from "@/lib/platform/context/actor";
import type { AppContext } from "@/lib/platform/context/app-context";
import type {
  Account,
  Case,
  CustomerRequest,
  Job,
  Verification,
} from "@/lib/platform/db/generated/client";
import type { OutreachChannel } from "@/lib/platform/db/generated/enums";
import type { Page } from "@/lib/platform/db/pagination";
import { readSettings } from "@/lib/platform/settings/business-settings";
import {
  listSessionEvents,
  type StoredSessionEvent,
} from "@/lib/runtime/session/list-session-events";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { findStoppedAccountIds, listContactStops, type ContactStop } from "../holds/contact-stops";
import type { Hold } from "../holds/hold-repository";
import { listChargeRows } from "../ledger/charge-repository";
import { listLedgerPage, type LedgerEntry } from "../ledger/ledger-repository";
import { getAccountState, type AccountState } from "../state/account-state";
import type { ChargeAllocation } from "../state/allocation";
import { listPlansWithProgress, type PlanWithProgress } from "../plans/plan-progress";
import {
  listLinkedUsers,
  listVerificationFailureCounters,
  type VerificationFailureCounter,
} from "../verification/verification-locks";
import { formatClaimCode } from "./account-identifiers";
import { getAccountWithSettings, type AccountSnapshot } from "./account-snapshot";
import { calculateAccountVersion } from "./update-account";

export interface AccountRecord extends Account, AccountSnapshot {
  formattedClaimCode: string;
  /** The `version` for `updateAccount`. */
  version: string;
}

/** The data of an account's staff page. */
export interface AccountOverview {
  account: AccountRecord;
  state: AccountState;
  charges: Page<ChargeAllocation>;
  /** Keyed by the id of each row of `charges`, apart from an excess refund. */
  chargeDetails: Map<string, { entry: LedgerEntry; personName: string | undefined }>;
  entries: Page<LedgerEntry & { isVoided: boolean }>;
  plans: PlanWithProgress[];
  holds: Hold[];
  contactStops: ContactStop[];
  /** Includes channels stopped by a hold on another account with the same address or number. */
  stoppedChannels: OutreachChannel[];
  customerRequests: CustomerRequest[];
  failureCounters: VerificationFailureCounter[];
  openCases: Pick<Case, "id" | "reference" | "title">[];
  /** The latest verification of each of the last `RECENT_SESSION_COUNT` sessions. */
  verifications: Verification[];
  sessionEvents: StoredSessionEvent[];
  failedJobs: Pick<Job, "id" | "subject" | "state" | "lastError" | "createdAt">[];
}

const RECENT_SESSION_COUNT = 10;

function toAccountRecord(account: Account, snapshot: AccountSnapshot): AccountRecord {
  const record = { ...account, ...snapshot };
  return {
    ...record,
    formattedClaimCode: formatClaimCode(record.claimCode),
    version: calculateAccountVersion(record),
  };
}

export async function findAccount({ db }: AppContext, id: string): Promise<AccountRecord | null> {
  const account = await db.account.findUnique({ where: { id } });
  return account && toAccountRecord(account, (await getAccountWithSettings(db, id)).account);
}

/** `findAccount` for each of `snapshots`, in their order and in one statement. */
export async function findAccounts(
  { db }: AppContext,
  snapshots: AccountSnapshot[],
): Promise<AccountRecord[]> {
  const accounts = await db.account.findMany({
    where: { id: { in: snapshots.map(({ id }) => id) } },
  });
  return snapshots.flatMap((snapshot) => {
    const account = accounts.find(({ id }) => id === snapshot.id);
    return account ? [toAccountRecord(account, snapshot)] : [];
  });
}

/** `openCases` includes every open case whose `lockKey` is in `lockKeys`, whatever its actor. */
export async function getAccountOverview(
  context: AppContext,
  accountId: string,
  lockKeys: string[] = [],
  { chargePage = 1, ledgerPage = 1 } = {},
): Promise<AccountOverview | null> {
  const { db } = context;
  const account = await findAccount(context, accountId);
  if (!account) return null;
  const where = { accountId };
  const today = getLocalDate(context.now, (await readSettings(db)).timeZone);
  const [entries, plans, holds, customerRequests, failureCounters, linkedUsers, verifications] =
    await Promise.all([
      listLedgerPage(db, accountId, ledgerPage),
      listPlansWithProgress(db, account, today),
      db.hold.findMany({ where, orderBy: { placedAt: "desc" } }),
      db.customerRequest.findMany({ where, orderBy: { createdAt: "desc" } }),
      listVerificationFailureCounters(context, account),
      listLinkedUsers(db, account),
      db.verification.findMany({
        where,
        orderBy: { id: "desc" },
        distinct: "sessionId",
        take: RECENT_SESSION_COUNT,
      }),
    ]);
  const state = getAccountState(account, today);
  const charges = await listChargeRows(context, account, chargePage);
  const chargeRows = await db.charge.findMany({
    where: { id: { in: charges.rows.map(({ id }) => id) } },
    select: { entry: true, person: { select: { name: true } } },
  });
  const { email, phone } = account;
  const references = [...plans, ...customerRequests].map(({ reference }) => reference);
  const [sessionEvents, openCases, failedJobs] = await Promise.all([
    listSessionEvents(
      db,
      verifications.map(({ sessionId }) => sessionId),
    ),
    db.case.findMany({
      where: {
        state: "open",
        OR: [
          { lockKey: { in: lockKeys } },
          { actor: { in: linkedUsers.map(({ id }) => getActorKey({ kind: "user", id })) } },
          ...(email ? [{ customerEmail: email }] : []),
          ...(phone ? [{ customerPhone: phone }] : []),
        ],
      },
      select: { id: true, reference: true, title: true },
    }),
    db.job.findMany({
      where: {
        subject: { in: [accountId, ...references] },
        state: { not: "done" },
        lastError: { not: null },
      },
      select: { id: true, subject: true, state: true, lastError: true, createdAt: true },
      orderBy: { id: "desc" },
    }),
  ]);
  const stoppedChannels: OutreachChannel[] = [];
  for (const channel of ["email", "call"] as const)
    if ((await findStoppedAccountIds(db, [accountId], channel)).size > 0)
      stoppedChannels.push(channel);
  return {
    account,
    state,
    charges,
    chargeDetails: new Map(
      chargeRows.map(({ entry, person }) => [entry.id, { entry, personName: person?.name }]),
    ),
    entries,
    plans,
    holds,
    contactStops: await listContactStops(db, account),
    stoppedChannels,
    customerRequests,
    failureCounters,
    openCases,
    verifications,
    sessionEvents,
    failedJobs,
  };
}
