import {
  generateAccountIdentifiers,
  generateAccountNumbers,
  IMPORT_SOURCE_PREFIX,
  insertAccounts,
  insertLedgerEntries,
  postLedgerEntries,
  updateCharges,
  type BulkAccount,
  type BulkLedgerEntry,
  type NewLedgerEntry,
} from "@/lib/features/billing";
import type { CommandContext } from "@/lib/platform/context/app-context";
import { createPeopleAssigner } from "./assign-people";
import type { ChargeDiff } from "./diff-charges";
import type { FileAccount } from "./file-account";
import { formatAccountName } from "./match-accounts";
import { saveImportHistories } from "./review-repository";
import type { ImportHistory } from "./stored-account";

export interface AccountChange {
  history: ImportHistory;
  diff: ChargeDiff | null;
  /** Set if the account does not exist yet. */
  newAccount?: FileAccount;
}

function toNewLedgerEntry({
  amountMinor,
  dueDate,
  insuranceMinor,
  personId,
  ...entry
}: BulkLedgerEntry): NewLedgerEntry {
  return {
    ...entry,
    type: amountMinor > 0 ? "charge" : "credit",
    amountMinor: Math.abs(amountMinor),
    charge: { dueDate, insuranceMinor, personId },
  };
}

/**
 * Writes new accounts, their people, entries and histories. With `emitsEvents`, `changes` is for one
 * account, whose entries go in the audit log and update its payment plan.
 */
export async function writeAccountChanges(
  context: CommandContext,
  changes: AccountChange[],
  { emitsEvents = false } = {},
): Promise<void> {
  const names = changes.flatMap(({ newAccount, diff }) => [
    ...(newAccount ? [formatAccountName(newAccount)] : []),
    ...(diff?.entries.flatMap(({ patientName }) => patientName ?? []) ?? []),
  ]);
  const people = await createPeopleAssigner(context.db, names);
  const unnumbered = changes.filter(({ newAccount }) => newAccount?.number === null);
  const numbers = await generateAccountNumbers(context.db, unnumbered.length);

  const accounts = changes.flatMap(({ history: { accountId: id }, newAccount }): BulkAccount[] => {
    if (!newAccount) return [];
    const { firstName, lastName, email, phone, zip, minimumMonthlyMinor } = newAccount;
    const number = newAccount.number ?? numbers.pop();
    if (number === undefined) throw new Error(`No number was generated for accountId ${id}.`);
    return [
      {
        ...{ id, number, firstName, lastName, email, phone, zip, minimumMonthlyMinor },
        ...generateAccountIdentifiers(number),
        callConsentAt: newAccount.callConsent ? new Date(context.now) : null,
        holderId: people.assignHolder(id, newAccount),
      },
    ];
  });
  const entries = changes.flatMap(({ history: { accountId, importId }, diff }) =>
    (diff?.entries ?? []).map((entry): BulkLedgerEntry => {
      const { id, description, amountMinor, chargeIds, dueDate, insuranceMinor, patientName } =
        entry;
      return {
        ...{ id, accountId, description, amountMinor, chargeIds, dueDate, insuranceMinor },
        effectiveDate: entry.serviceDate,
        sourceKey: `${IMPORT_SOURCE_PREFIX}${importId}:${id}`,
        personId: patientName === null ? null : people.assignPatient(accountId, patientName),
      };
    }),
  );

  await insertAccounts(context, accounts, people.members);
  await updateCharges(
    context,
    changes.flatMap(({ diff }) => diff?.updates ?? []),
  );
  if (emitsEvents) await postLedgerEntries(context, entries.map(toNewLedgerEntry));
  else await insertLedgerEntries(context, entries);
  await saveImportHistories(
    context,
    changes.map(({ history }) => history),
  );
}
