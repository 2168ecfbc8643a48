// The account that an appointment is billed to, which staff see before anything is posted.
import {
  ACCOUNT_NUMBER_NOT_FOUND_MESSAGE,
  findAccountByNumber,
  getRecipientEmail,
  type Person,
} from "@/lib/features/people";
import type { AppContext, CommandContext } from "@/lib/platform/context/app-context";
import type { Account } from "@/lib/platform/db/generated/client";
import { toFailure, toFieldFailure, toSuccess, type Result } from "@/lib/shared/result";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { formatHolderName, getAccountWithSettings } from "../accounts/account-snapshot";
import { ensurePersonAccount } from "../accounts/ensure-person-account";
import { getHoldPolicy } from "../holds/hold-policy";
import { getAccountState, type AccountState } from "../state/account-state";

export interface Payer {
  /** The id of the account or, if it is not yet open, of its future holder. */
  id: string;
  holderName: string;
  email: string | null;
  /** False for an account that staff chose for one charge. */
  isGuarantor: boolean;
  /** Null if the first charge will open it. */
  account: { id: string; number: string; state: AccountState; hidesPaymentPrompts: boolean } | null;
}

export interface PayerChoice {
  /** The `Payer.id` of the guarantor that the form showed. Undefined skips the check. */
  guarantorId?: string;
  /** An account to bill instead. The person is not linked to it. */
  accountId?: string;
}

async function toPayer(
  { db, now }: AppContext,
  row: Account,
  isGuarantor: boolean,
): Promise<Payer> {
  const { id, number, email } = row;
  const { account, business } = await getAccountWithSettings(db, id);
  const state = getAccountState(account, getLocalDate(now, business.timeZone));
  const { hidesPaymentPrompts } = getHoldPolicy(account);
  return {
    ...{ id, holderName: formatHolderName(row), email, isGuarantor },
    account: { id, number, state, hidesPaymentPrompts },
  };
}

/** The account that `ensurePersonAccount` would return or open for `person`. It writes nothing. */
export async function loadGuarantorPayer(context: AppContext, person: Person): Promise<Payer> {
  const { db } = context;
  const { accountId, userId } = person;
  const loginPerson =
    accountId === null && userId !== null
      ? await db.person.findFirst({ where: { userId, isSelf: true } })
      : null;
  const guarantor = loginPerson ?? person;
  const account = await db.account.findUnique({
    where: guarantor.accountId ? { id: guarantor.accountId } : { holderId: guarantor.id },
  });
  if (account) return toPayer(context, account, true);
  const email = getRecipientEmail(guarantor);
  return { id: guarantor.id, holderName: guarantor.name, email, isGuarantor: true, account: null };
}

export async function loadAccountPayer(
  context: AppContext,
  accountNumber: string,
): Promise<Result<Payer>> {
  const account = await findAccountByNumber(context.db, accountNumber);
  return account
    ? toSuccess(await toPayer(context, account, false))
    : toFieldFailure("accountNumber", ACCOUNT_NUMBER_NOT_FOUND_MESSAGE);
}

/**
 * The id of the account to bill. It may open the guarantor's, which locks people, so call it before
 * locking the appointment.
 */
export async function resolvePayerAccountId(
  context: CommandContext,
  personId: string,
  { guarantorId, accountId }: PayerChoice,
): Promise<Result<string>> {
  const id = accountId ?? (await ensurePersonAccount(context, personId));
  const account = await context.db.account.findUnique({ where: { id } });
  if (!account) return toFailure("NOT_FOUND", "There is no such account.");
  const isExpected =
    accountId !== undefined ||
    guarantorId === undefined ||
    [account.id, account.holderId].includes(guarantorId);
  return isExpected
    ? toSuccess(id)
    : toFailure(
        "CHANGED",
        "This person's guarantor changed after you opened the page, so nothing was posted. Check the name and try again.",
      );
}
