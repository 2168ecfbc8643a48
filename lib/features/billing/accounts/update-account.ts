import { applyPersonChanges, lockPeople } from "@/lib/features/people";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import { calculateVersion, type VersionCheck } from "@/lib/platform/commands/version";
import type { UserActor } from "@/lib/platform/context/actor";
import type { CommandContext, RootContext } from "@/lib/platform/context/app-context";
import type { Account } from "@/lib/platform/db/generated/client";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { SUCCESS, toFailure, type Result } from "@/lib/shared/result";
import { accountEditedEvent, CALL_CONSENT_EVENTS } from "../events";
import { setOpeningDueDate } from "../ledger/update-charge";
import { formatHolderName, lockAccount } from "./account-snapshot";
import { executeAccountCommand } from "./execute-account-command";

const EDITABLE_FIELDS = [
  "firstName",
  "lastName",
  "email",
  "phone",
  "zip",
  "minimumMonthlyMinor",
] as const;

export type AccountDetails = Pick<Account, (typeof EDITABLE_FIELDS)[number]>;

export function calculateAccountVersion(details: AccountDetails): string {
  return calculateVersion(EDITABLE_FIELDS.map((field) => details[field]));
}

/**
 * `version` is the `calculateAccountVersion` of the details that the form showed, if any.
 * `dueDate` is passed to `setOpeningDueDate`.
 */
export function updateAccount(
  rootContext: RootContext<UserActor>,
  id: string,
  { version, dueDate, ...details }: AccountDetails & { version?: string; dueDate?: string },
): Promise<Result> {
  const versionCheck: VersionCheck<UserActor> = {
    expected: version,
    async readCurrent({ db }) {
      const account = await db.account.findUnique({ where: { id } });
      const current = account && calculateAccountVersion(account);
      // A repeated submission changes nothing, so it is no conflict.
      return current === calculateAccountVersion(details) ? null : current;
    },
  };
  const save = async (context: CommandContext): Promise<Result> => {
    if (dueDate) await setOpeningDueDate(context, id, dueDate);
    return saveAccountAndHolder(context, id, details);
  };
  return executeCommand(rootContext, save, {
    // The person is locked before the account, as in an edit of the person.
    async lock(context) {
      const account = await context.db.account.findUnique({ where: { id } });
      if (account?.holderId) await lockPeople(context, [account.holderId]);
      await lockAccount(context.db, id);
    },
    version: versionCheck,
  });
}

/** Also writes each changed name or contact field to the holder's person. */
async function saveAccountAndHolder(
  context: CommandContext,
  id: string,
  details: AccountDetails,
): Promise<Result> {
  const previous = await context.db.account.findUnique({
    where: { id },
    include: { holder: true },
  });
  if (!previous) return toFailure("NOT_FOUND", "There is no such account.");
  await saveAccountDetails(context, previous, details);
  const name = formatHolderName(details);
  const changes = {
    ...(name !== formatHolderName(previous) && { name }),
    ...(details.email !== previous.email && { email: details.email }),
    ...(details.phone !== previous.phone && { phone: details.phone }),
    ...(details.zip !== previous.zip && { zip: details.zip }),
  };
  return previous.holder && Object.keys(changes).length > 0
    ? applyPersonChanges(context, previous.holder, changes)
    : SUCCESS;
}

/** The caller holds the lock of `previous`. */
export async function saveAccountDetails(
  context: CommandContext,
  previous: Account,
  updates: Partial<AccountDetails>,
): Promise<void> {
  const { id } = previous;
  const details = { ...previous, ...updates };
  const changedFields = EDITABLE_FIELDS.filter((field) => previous[field] !== details[field]);
  if (changedFields.length === 0) return;
  // Consent to calls applies only to the number for which it was given.
  const endsConsent = changedFields.includes("phone") && previous.callConsentAt !== null;
  await context.db.account.update({
    where: { id },
    data: { ...updates, ...(endsConsent && { callConsentAt: null }) },
  });
  const changes = Object.fromEntries(
    changedFields.map((field) => [field, { from: previous[field], to: details[field] }]),
  );
  await emitEvent(context, accountEditedEvent, {
    subject: id,
    payload: endsConsent ? { ...changes, callConsent: "ended" } : changes,
  });
}

/** `phone` is the number that the page showed. Consent is rejected if the account's differs. */
export function recordCallConsent(
  rootContext: RootContext<UserActor>,
  id: string,
  { consent, phone, note }: { consent: "given" | "withdrawn"; phone?: string; note: string },
): Promise<Result> {
  return executeAccountCommand(rootContext, id, async (context, { account }) => {
    const isGiven = consent === "given";
    if (isGiven && account.phone !== phone)
      return toFailure(
        "RECORD_CHANGED",
        "That is not the phone number on file now. No consent was recorded.",
      );
    const { count } = await context.db.account.updateMany({
      where: { id, callConsentAt: isGiven ? null : { not: null } },
      data: { callConsentAt: isGiven ? new Date(context.now) : null },
    });
    const payload = { phone: account.phone, note };
    if (count > 0) await emitEvent(context, CALL_CONSENT_EVENTS[consent], { subject: id, payload });
    return SUCCESS;
  });
}
