import { isDeepStrictEqual } from "node:util";
import { linkPeopleByEmail } from "@/lib/platform/auth/link-people";
import type { CommandContext } from "@/lib/platform/context/app-context";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { SUCCESS, toFieldFailure, type Result } from "@/lib/shared/result";
import { guarantorChangedEvent, personEditedEvent } from "./events";
import type { Person } from "./list-people";
import {
  listPersonPhones,
  MAX_OTHER_PHONES,
  replacePersonPhones,
  type LabeledPhone,
} from "./person-phones";

const EDITABLE_COLUMNS = [
  "name",
  "email",
  "phone",
  "phoneLabel",
  "dateOfBirth",
  "accountId",
  "chartNumber",
  "street",
  "city",
  "state",
  "zip",
  "staffNotes",
  "staffAlert",
] as const;

/** An undefined field is unchanged. If `phone` is null, the first of `otherPhones` replaces it. */
export type PersonChanges = Partial<Pick<Person, (typeof EDITABLE_COLUMNS)[number]>> & {
  otherPhones?: LabeledPhone[];
};

function listChangedPhones(
  before: Person,
  phones: LabeledPhone[],
  changes: PersonChanges,
): LabeledPhone[] {
  const {
    phone = before.phone,
    otherPhones = phones.filter((each) => each.phone !== before.phone),
  } = changes;
  const { phoneLabel: label = phones.find((each) => each.phone === phone)?.label ?? null } =
    changes;
  return phone === null ? otherPhones : [{ phone, label }, ...otherPhones];
}

/**
 * The write path for a person's details, whose event also updates the account that they hold. A
 * changed `email` detaches the person from the previous login. The caller holds the row lock of `before`.
 */
export async function applyPersonChanges(
  context: CommandContext,
  before: Person,
  changes: PersonChanges,
): Promise<Result> {
  const { db } = context;
  const { id } = before;
  const { email = before.email, dateOfBirth = before.dateOfBirth } = changes;
  const isNewEmail = email !== before.email;
  if (isNewEmail && before.isSelf) {
    return toFieldFailure(
      "email",
      "This person signs in with their email address. To change it, unlink it first.",
    );
  }
  const previousPhones = await listPersonPhones(context, before);
  const after = await db.person.update({
    where: { id },
    data: {
      ...changes,
      otherPhones: undefined,
      ...(await replacePersonPhones(
        context,
        id,
        listChangedPhones(before, previousPhones, changes),
      )),
      ...(isNewEmail && { userId: null, isUnlinked: false }),
      ...((isNewEmail || dateOfBirth !== before.dateOfBirth) && { failedLinkCount: 0 }),
      version: { increment: 1 },
    },
  });
  if (changes.email) await linkPeopleByEmail(db, changes.email);
  const phones = await listPersonPhones(context, after);
  const changed = [
    ...EDITABLE_COLUMNS.filter((column) => after[column] !== before[column]),
    ...(isDeepStrictEqual(phones.slice(1), previousPhones.slice(1)) ? [] : ["otherPhones"]),
  ].join(", ");
  await emitEvent(context, personEditedEvent, { subject: id, payload: { changed } });
  return SUCCESS;
}

/** The caller holds the row lock of `person`. */
export async function setGuarantorAccount(
  context: CommandContext,
  person: Person,
  accountId: string | null,
): Promise<void> {
  if (person.accountId === accountId) return;
  await context.db.person.update({
    where: { id: person.id },
    data: { accountId, version: { increment: 1 } },
  });
  await emitEvent(context, guarantorChangedEvent, {
    subject: person.id,
    payload: { accountId, previousAccountId: person.accountId },
  });
}

/** Locks the rows in `id` order, which prevents a deadlock. Unknown `ids` are omitted. */
export function lockPeople({ db }: CommandContext, ids: string[]): Promise<Person[]> {
  return db.$queryRaw<Person[]>`
    SELECT * FROM "Person" WHERE id = ANY(${ids}::text[]) ORDER BY id FOR NO KEY UPDATE`;
}

/** Makes `phone` the primary number of person `id`, and keeps up to `MAX_OTHER_PHONES` previous numbers. */
export async function setPrimaryPhone(
  context: CommandContext,
  id: string,
  phone: string,
): Promise<void> {
  const [person] = await lockPeople(context, [id]);
  if (!person || person.phone === phone) return;
  const otherPhones = (await listPersonPhones(context, person))
    .filter((each) => each.phone !== phone)
    .slice(-MAX_OTHER_PHONES);
  await applyPersonChanges(context, person, { phone, otherPhones });
}
