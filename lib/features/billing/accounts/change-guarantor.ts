import {
  applyPersonChanges,
  executePersonCommand,
  setGuarantorAccount,
  type Person,
  type PersonCommandInput,
  type PersonRef,
} from "@/lib/features/people";
import type { UserActor } from "@/lib/platform/context/actor";
import type { CommandContext, RootContext } from "@/lib/platform/context/app-context";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { SUCCESS, toFailure, type Result } from "@/lib/shared/result";
import { isSameName } from "@/lib/shared/text/match-name";
import { accountEditedEvent } from "../events";
import { formatHolderName, lockAccount } from "./account-snapshot";
import { ensureHeldAccount } from "./ensure-person-account";
import { copyHolderDetails } from "./sync-account-holder";

/** Exactly one of `guarantorId` and `accountId` is set. */
interface GuarantorInput extends PersonCommandInput {
  /** A person, whose own account is opened if absent. */
  guarantorId?: string;
  accountId?: string;
  /** Also makes the person the holder of `accountId`, which must have none. */
  isHolder?: boolean;
}

const GUARANTOR_NOT_FOUND = toFailure(
  "NOT_FOUND",
  "That guarantor is no longer on file. Search again.",
);

/** Staff command. Sets the account for the future charges of person `id`. Posted charges do not move. */
export function changeGuarantor(
  root: RootContext<UserActor>,
  id: string,
  input: GuarantorInput,
): Promise<Result<PersonRef>> {
  const { guarantorId, accountId = "", isHolder } = input;
  const command = {
    name: "desk_change_guarantor",
    id,
    input,
    relatedIds: guarantorId ? [guarantorId] : [],
  };
  return executePersonCommand(root, command, async (context, person) => {
    if (guarantorId) return joinGuarantor(context, person, guarantorId);
    if (!(await lockAccount(context.db, accountId))) return GUARANTOR_NOT_FOUND;
    await setGuarantorAccount(context, person, accountId);
    return isHolder ? setAccountHolder(context, { ...person, accountId }, accountId) : SUCCESS;
  });
}

async function joinGuarantor(
  context: CommandContext,
  person: Person,
  guarantorId: string,
): Promise<Result> {
  const guarantor = await context.db.person.findUnique({ where: { id: guarantorId } });
  if (!guarantor) return GUARANTOR_NOT_FOUND;
  const accountId = await ensureHeldAccount(context, guarantor);
  if (guarantor.id !== person.id && guarantor.accountId === null)
    await setGuarantorAccount(context, guarantor, accountId);
  await setGuarantorAccount(context, person, accountId);
  return SUCCESS;
}

/** The account's details fill the null fields of `person`, whose other fields replace the account's. */
export async function setAccountHolder(
  context: CommandContext,
  person: Person,
  accountId: string,
): Promise<Result> {
  const { db } = context;
  const account = await db.account.findUniqueOrThrow({ where: { id: accountId } });
  if (account.holderId === person.id) return SUCCESS;
  if (account.holderId !== null)
    return toFailure("CHANGED", "That account already belongs to someone else on file.");
  if (await db.account.count({ where: { holderId: person.id } }))
    return toFailure("CHANGED", "This person already has an account of their own.");
  // The holder's `email` and `phone` replace the account's, which would expose a third party's bill.
  if (!isSameName(formatHolderName(account), person.name)) {
    return toFailure(
      "UNCHANGED",
      `That account is in the name of ${formatHolderName(account)}. If that is ${person.name}, correct the name on one of them first.`,
    );
  }
  await db.account.update({ where: { id: accountId }, data: { holderId: person.id } });
  await emitEvent(context, accountEditedEvent, {
    subject: accountId,
    payload: { holderId: { from: null, to: person.id } },
  });
  await copyHolderDetails(context, person.id);
  return applyPersonChanges(context, person, {
    email: person.email ?? account.email,
    phone: person.phone ?? account.phone,
    zip: person.zip ?? account.zip,
  });
}
