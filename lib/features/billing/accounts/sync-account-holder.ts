import {
  getRecipientEmail,
  personEditedEvent,
  personLinkAllowedEvent,
  personMergedEvent,
  personUnlinkedEvent,
  type Person,
} from "@/lib/features/people";
import type { CommandContext } from "@/lib/platform/context/app-context";
import type { Account } from "@/lib/platform/db/generated/client";
import { defineEventHandler } from "@/lib/platform/events/domain-event";
import { formatHolderName, lockAccount } from "./account-snapshot";
import { splitHolderName } from "./ensure-person-account";
import { saveAccountDetails } from "./update-account";

const HOLDER_FIELDS = ["name", "email", "phone", "zip"] as const;
type HolderField = (typeof HOLDER_FIELDS)[number];

/** Copies the fields that `isCopied` selects from person `holderId` to the account that they hold, if any. */
async function copyHolderFields(
  context: CommandContext,
  holderId: string,
  isCopied: (field: HolderField, holder: Person, account: Account) => boolean,
): Promise<void> {
  const { db } = context;
  const held = await db.account.findUnique({ where: { holderId }, select: { id: true } });
  if (!held) return;
  await lockAccount(db, held.id);
  const account = await db.account.findUniqueOrThrow({ where: held });
  const holder = await db.person.findUniqueOrThrow({ where: { id: holderId } });
  const fields = new Set(HOLDER_FIELDS.filter((field) => isCopied(field, holder, account)));
  await saveAccountDetails(context, account, {
    ...(fields.has("name") &&
      holder.name !== formatHolderName(account) &&
      splitHolderName(holder.name, account.lastName)),
    ...(fields.has("email") && { email: getRecipientEmail(holder) }),
    ...(fields.has("phone") && { phone: holder.phone }),
    ...(fields.has("zip") && { zip: holder.zip }),
  });
}

/** Copies every non-null field of person `holderId` to the account that they hold, and removes an unlinked `email` from it. */
export function copyHolderDetails(context: CommandContext, holderId: string): Promise<void> {
  return copyHolderFields(context, holderId, (field, holder, account) =>
    field === "email"
      ? getRecipientEmail(holder) !== null || holder.email === account.email
      : holder[field] !== null,
  );
}

export const accountHolderHandlers = [
  defineEventHandler(personEditedEvent, (context, { subject, payload }) =>
    copyHolderFields(context, subject, (field) => payload.changed.split(", ").includes(field)),
  ),
  defineEventHandler(personMergedEvent, (context, { subject }) =>
    copyHolderDetails(context, subject),
  ),
  // An unlinked address belongs to someone else, so it must not receive bills either.
  defineEventHandler(personUnlinkedEvent, (context, { subject }) =>
    copyHolderFields(
      context,
      subject,
      (field, holder, account) => field === "email" && account.email === holder.email,
    ),
  ),
  defineEventHandler(personLinkAllowedEvent, (context, { subject }) =>
    copyHolderFields(
      context,
      subject,
      (field, _holder, account) => field === "email" && account.email === null,
    ),
  ),
];
