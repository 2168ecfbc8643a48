import { linkPeopleByEmail } from "@/lib/platform/auth/link-people";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import { deduplicateRequest } from "@/lib/platform/commands/idempotency";
import type { UserActor } from "@/lib/platform/context/actor";
import type { CommandContext, RootContext } from "@/lib/platform/context/app-context";
import { acquireAdvisoryLocks } from "@/lib/platform/db/advisory-locks";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { toFieldFailure, toSuccess, type Failure, type Result } from "@/lib/shared/result";
import { INVALID_PHONE_MESSAGE, parsePhone } from "@/lib/shared/text/contact-details";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { applyPersonChanges, type PersonChanges } from "./apply-person-changes";
import { personAddedEvent } from "./events";
import { ACCOUNT_NUMBER_NOT_FOUND_MESSAGE, findAccountByNumber } from "./person-accounts";
import { executePersonCommand, PersonRef, type PersonCommandInput } from "./person-command";
import { replacePersonPhones, type LabeledPhone } from "./person-phones";

export const MAX_STAFF_NOTES_CHARS = 4000;
export const MAX_STAFF_ALERT_CHARS = 500;

/**
 * An omitted `email`, `phone`, `dateOfBirth` or `accountNumber` is stored as null. Any other omitted
 * field is unchanged. Phone numbers are in any format.
 */
interface PersonInput extends Omit<
  PersonChanges,
  "email" | "phone" | "dateOfBirth" | "accountId" | "otherPhones"
> {
  name: string;
  email?: string;
  phone?: string;
  dateOfBirth?: string;
  accountNumber?: string;
  /** An entry without `phone` is a blank row of the form. */
  otherPhones?: Partial<LabeledPhone>[];
}

/** Returns the error for a `chartNumber` that a person other than `personId` has. */
async function checkChartNumber(
  { db }: CommandContext,
  chartNumber: string,
  personId: string | undefined,
): Promise<Failure | null> {
  // Serializes concurrent uses of the number, so that none fails on the unique index.
  await acquireAdvisoryLocks(db, [`chart:${chartNumber}`]);
  const owner = await db.person.findUnique({ where: { chartNumber } });
  return owner && owner.id !== personId
    ? toFieldFailure("chartNumber", `${owner.name} already has this chart number.`)
    : null;
}

async function parsePersonInput(
  context: CommandContext,
  input: PersonInput,
  personId?: string,
): Promise<Result<PersonChanges & { name: string }>> {
  const { name, email = null, dateOfBirth = null, accountNumber, chartNumber } = input;
  const { country, timeZone } = await getSettings(context);
  const phone = input.phone ? parsePhone(input.phone, country) : null;
  if (input.phone && !phone) return toFieldFailure("phone", INVALID_PHONE_MESSAGE);
  const otherPhones: LabeledPhone[] = [];
  for (const [index, { phone: text, label = null }] of (input.otherPhones ?? []).entries()) {
    if (!text) continue;
    const otherPhone = parsePhone(text, country);
    if (!otherPhone) return toFieldFailure(`otherPhones.${index}.phone`, INVALID_PHONE_MESSAGE);
    otherPhones.push({ phone: otherPhone, label });
  }
  if (dateOfBirth && (dateOfBirth < "1900" || dateOfBirth > getLocalDate(context.now, timeZone)))
    return toFieldFailure("dateOfBirth", "Enter a date of birth between 1900 and today.");
  const account = accountNumber ? await findAccountByNumber(context.db, accountNumber) : null;
  if (accountNumber && !account)
    return toFieldFailure("accountNumber", ACCOUNT_NUMBER_NOT_FOUND_MESSAGE);
  const conflict = chartNumber ? await checkChartNumber(context, chartNumber, personId) : null;
  if (conflict) return conflict;
  const { phoneLabel, street, city, state, zip, staffNotes, staffAlert } = input;
  return toSuccess({
    ...{ name, email, phone, phoneLabel, dateOfBirth, chartNumber, street, city, state, zip },
    staffNotes,
    staffAlert,
    accountId: account?.id ?? null,
    otherPhones: input.otherPhones && otherPhones,
  });
}

/** Links the new person to a login as `linkPeopleByEmail` does. */
export async function insertPerson(
  context: CommandContext,
  input: PersonInput,
): Promise<Result<PersonRef>> {
  const parsed = await parsePersonInput(context, input);
  if (!parsed.ok) return parsed;
  const { otherPhones = [], ...data } = parsed.data;
  const {
    id,
    phone,
    phoneLabel: label,
  } = await context.db.person.create({
    data: { ...data, createdAt: new Date(context.now) },
  });
  const phones = phone === null ? otherPhones : [{ phone, label }, ...otherPhones];
  await context.db.person.update({
    where: { id },
    data: await replacePersonPhones(context, id, phones),
  });
  if (data.email) await linkPeopleByEmail(context.db, data.email);
  await emitEvent(context, personAddedEvent, { subject: id, payload: { name: data.name } });
  return toSuccess({ id });
}

/** Staff command. */
export function createPerson(
  root: RootContext<UserActor>,
  input: PersonInput & { nonce: string },
): Promise<Result<PersonRef>> {
  const request = { name: "desk_add_person", input: ["", input], data: PersonRef };
  return executeCommand<UserActor, Result<PersonRef>>(
    root,
    (context) => insertPerson(context, input),
    { idempotency: deduplicateRequest(request) },
  );
}

/** Staff command. A changed `email` detaches the person from the previous login. */
export function updatePerson(
  root: RootContext<UserActor>,
  id: string,
  input: PersonInput & PersonCommandInput,
): Promise<Result<PersonRef>> {
  const command = { name: "desk_edit_person", id, input };
  return executePersonCommand(root, command, async (context, before) => {
    const parsed = await parsePersonInput(context, input, id);
    return parsed.ok ? applyPersonChanges(context, before, parsed.data) : parsed;
  });
}
