import { getActorKey } from "@/lib/platform/context/actor";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import type { Account, Person } from "@/lib/platform/db/generated/client";
import { isSameName } from "@/lib/shared/text/match-name";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { formatHolderName, getAccountWithSettings } from "../accounts/account-snapshot";
import { getHoldPolicy } from "../holds/hold-policy";
import { listAllCharges } from "../ledger/charge-repository";
import type { LedgerEntry } from "../ledger/ledger-repository";
import {
  getReplacedEntryId,
  IMPORT_SOURCE_PREFIX,
  PROCESSOR_SOURCE_PREFIX,
} from "../ledger/source-keys";
import { getAccountState, type AccountState } from "../state/account-state";
import type { ChargeAllocation } from "../state/allocation";
import { listChargePage } from "../state/allocation-cache";
import { listEntryRevisions, type CounterEntry } from "./appointment-entries";
import { listCheckoutSourceKeys, parseCheckoutSourceKey } from "./checkout-keys";

/** One checkout, or one counter payment. `charges` and `state` are as of `today`. */
export interface Receipt {
  id: string;
  account: Account;
  date: string;
  today: string;
  currency: string;
  /** Null for an entry from version 0.1.0, or from a user with no name. */
  staffName: string | null;
  appointment: {
    reference: string;
    personName: string;
    serviceName: string;
    providerName: string;
    date: string;
  } | null;
  /** `allocation` is null for a voided charge. */
  charges: { entry: CounterEntry; allocation: ChargeAllocation | null }[];
  payments: CounterEntry[];
  /** Null unless the appointment's person, who receives the printout, is the account's holder. */
  state: AccountState | null;
  hidesPaymentPrompts: boolean;
}

export function getReceiptPath(entryId: string): string {
  return `/staff/receipts/${entryId}`;
}

/** True for a payment that staff recorded, voided or not. */
export function isCounterPayment({ type, correctsId, sourceKey }: LedgerEntry): boolean {
  return (
    type === "payment" &&
    correctsId === null &&
    ![PROCESSOR_SOURCE_PREFIX, IMPORT_SOURCE_PREFIX].some((prefix) => sourceKey.startsWith(prefix))
  );
}

/** The entry `id` or, if that is a replacement, the first entry that it replaces. */
async function findOriginalEntry(db: DbClient, id: string): Promise<LedgerEntry | null> {
  const entry = await db.ledgerEntry.findUnique({ where: { id } });
  const replacedId = entry && getReplacedEntryId(entry);
  return replacedId ? findOriginalEntry(db, replacedId) : entry;
}

async function listReceiptCharges(
  db: DbClient,
  accountId: string,
  chargeIds: string[],
): Promise<Receipt["charges"]> {
  const revisions = await listEntryRevisions(db, { id: { in: chargeIds } });
  const replacedIds = new Set(revisions.map(getReplacedEntryId));
  const entries = revisions.filter(({ id }) => !replacedIds.has(id));
  const firstPage = await listChargePage(db, accountId);
  const isCached = entries.every(
    ({ id, correction }) => correction !== null || firstPage.some((charge) => charge.id === id),
  );
  const allocations = isCached ? firstPage : await listAllCharges(db, accountId);
  return entries.map((entry) => ({
    entry,
    allocation: allocations.find(({ id }) => id === entry.id) ?? null,
  }));
}

async function findStaffName(db: DbClient, recordedBy: string | null): Promise<string | null> {
  const prefix = getActorKey({ kind: "user", id: "" });
  if (!recordedBy?.startsWith(prefix)) return null;
  const user = await db.user.findUnique({ where: { id: recordedBy.slice(prefix.length) } });
  return user?.name ?? null;
}

/** If `holderId` is null, a person on `account` who has its name counts as the holder. */
function isAccountHolder(person: Person, account: Account): boolean {
  return account.holderId === null
    ? person.accountId === account.id && isSameName(person.name, formatHolderName(account))
    : account.holderId === person.id;
}

/** For staff. Null unless `entryId` is a counter payment or an appointment's charge. */
export async function loadReceipt(
  { db, now }: AppContext<unknown>,
  entryId: string,
): Promise<Receipt | null> {
  const entry = await findOriginalEntry(db, entryId);
  if (!entry) return null;
  const { id, accountId, sourceKey } = entry;
  const checkoutKey = parseCheckoutSourceKey(sourceKey);
  const entries = await listEntryRevisions(db, {
    sourceKey: { in: checkoutKey ? listCheckoutSourceKeys(checkoutKey) : [sourceKey] },
  });
  const payments = entries.filter(isCounterPayment);
  const chargeIds = [
    ...new Set(
      entries
        .filter((each) => getReplacedEntryId(each) === undefined)
        .flatMap((each) => (each.type === "charge" ? each.id : each.chargeIds)),
    ),
  ];
  const [onlyChargeId = ""] = chargeIds.length === 1 ? chargeIds : [];
  const appointmentId =
    checkoutKey?.appointmentId ??
    (await db.charge.findUnique({ where: { id: onlyChargeId } }))?.appointmentId;
  if (!isCounterPayment(entry) && !(entry.type === "charge" && appointmentId)) return null;

  const appointment = await db.appointment.findUnique({
    where: { id: appointmentId ?? "" },
    include: { person: true, service: true, provider: true },
  });
  const account = await db.account.findUniqueOrThrow({ where: { id: accountId } });
  const { account: snapshot, business } = await getAccountWithSettings(db, accountId);
  const { timeZone, currency } = business;
  const today = getLocalDate(now, timeZone);
  const isForHolder = !appointment || isAccountHolder(appointment.person, account);
  return {
    ...{ id, account, today, currency, payments },
    date: payments[0]?.effectiveDate ?? getLocalDate(entry.recordedAt.getTime(), timeZone),
    staffName: await findStaffName(db, entry.recordedBy),
    appointment: appointment && {
      reference: appointment.reference,
      personName: appointment.person.name,
      serviceName: appointment.service.name,
      providerName: appointment.provider.name,
      date: getLocalDate(appointment.startsAt.getTime(), timeZone),
    },
    charges: await listReceiptCharges(db, accountId, chargeIds),
    state: isForHolder ? getAccountState(snapshot, today) : null,
    hidesPaymentPrompts: getHoldPolicy(snapshot).hidesPaymentPrompts,
  };
}
