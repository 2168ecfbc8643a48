import { refreshAllocations } from "@/lib/features/billing";
import {
  listPersonPhones,
  lockPeople,
  replacePersonPhones,
  setGuarantorAccount,
  PERSON_CHANGED,
  personMergedEvent,
  PersonRef,
  type Person,
  type PersonCommandInput,
} from "@/lib/features/people";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import { deduplicateRequest } from "@/lib/platform/commands/idempotency";
import type { UserActor } from "@/lib/platform/context/actor";
import type { AppContext, CommandContext, RootContext } from "@/lib/platform/context/app-context";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { toFailure, toSuccess, type Result } from "@/lib/shared/result";
import { lockCalendar } from "../appointments/lock-calendar";

interface MergeInput extends PersonCommandInput {
  duplicateId: string;
  duplicateVersion: number;
}

type AddressField = "street" | "city" | "state" | "zip";
type LoginLinkField = "userId" | "isSelf" | "isUnlinked" | "failedLinkCount";
type MergedPersonFields = Pick<
  Person,
  | "email"
  | "phone"
  | "dateOfBirth"
  | "accountId"
  | "chartNumber"
  | "staffNotes"
  | "staffAlert"
  | "isSelfRegistered"
  | AddressField
  | LoginLinkField
>;

function joinDistinctTexts(...texts: (string | null)[]): string | null {
  return [...new Set(texts.filter(Boolean))].join("\n") || null;
}

/** The fields of `kept`, with each null replaced by the value in `duplicate`. Notes and alerts are concatenated. */
function mergePersonFields(kept: Person, duplicate: Person): MergedPersonFields {
  const login = kept.userId === null && duplicate.userId !== null ? duplicate : kept;
  // `email` follows `userId`, or notifications would link to pages that the recipient cannot open.
  const email = login.email ?? duplicate.email;
  const withEmail = [kept, duplicate].filter((person) => person.email === email);
  // The address is taken whole from one record, so that two addresses are never mixed.
  const { street, city, state, zip } =
    [kept, duplicate].find((each) => each.street) ??
    [kept, duplicate].find((each) => each.zip ?? each.city ?? each.state) ??
    kept;
  return {
    street,
    city,
    state,
    // A record with no `street` is not a second address, and its `zip` may verify an account.
    zip: zip ?? [kept, duplicate].find((each) => !each.street && each.zip)?.zip ?? null,
    chartNumber: kept.chartNumber ?? duplicate.chartNumber,
    staffNotes: joinDistinctTexts(kept.staffNotes, duplicate.staffNotes),
    staffAlert: joinDistinctTexts(kept.staffAlert, duplicate.staffAlert),
    email,
    isUnlinked: withEmail.some(({ isUnlinked }) => isUnlinked),
    failedLinkCount: Math.max(...withEmail.map(({ failedLinkCount }) => failedLinkCount)),
    userId: login.userId,
    isSelf: kept.isSelf || duplicate.isSelf,
    isSelfRegistered: kept.isSelfRegistered && duplicate.isSelfRegistered,
    phone: kept.phone ?? duplicate.phone,
    dateOfBirth: kept.dateOfBirth ?? duplicate.dateOfBirth,
    accountId: kept.accountId ?? duplicate.accountId,
  };
}

/** The fields that `kept` would have after the merge, or the reason that it is not allowed. */
export async function previewPersonMerge(
  { db, now }: AppContext,
  kept: Person,
  duplicate: Person,
): Promise<Result<MergedPersonFields>> {
  if (kept.id === duplicate.id)
    return toFailure("UNCHANGED", "That is the same record. Choose another.");
  if (kept.userId && duplicate.userId && kept.userId !== duplicate.userId) {
    return toFailure(
      "UNCHANGED",
      "These records belong to different sign-ins, and one would see the other's visits. Give them the same email address first.",
    );
  }
  const fields = mergePersonFields(kept, duplicate);
  if (fields.isUnlinked && fields.userId) {
    return toFailure(
      "UNCHANGED",
      "One of these records was unlinked from the other's sign-in. Allow that sign-in again first.",
    );
  }
  const heldAccounts = await db.account.findMany({
    where: { holderId: { in: [kept.id, duplicate.id] } },
  });
  const duplicateAccount = heldAccounts.find(({ holderId }) => holderId === duplicate.id);
  // A person holds at most one account, so this one would lose its holder.
  if (heldAccounts.length === 2 && duplicateAccount && duplicateAccount.balanceMinor !== 0) {
    return toFailure(
      "UNCHANGED",
      `Each record holds an account, and ${duplicateAccount.number} has a balance. Keep that record instead, or bring its balance to zero first.`,
    );
  }
  const [overlap] = await db.$queryRaw<{ first: string; second: string }[]>`
    SELECT a.reference AS first, b.reference AS second FROM "Appointment" a JOIN "Appointment" b
      ON a."startsAt" < b."endsAt" AND b."startsAt" < a."endsAt"
    WHERE a."personId" = ${kept.id} AND b."personId" = ${duplicate.id}
      AND a.status = 'booked' AND b.status = 'booked' AND a."endsAt" > ${new Date(now)} LIMIT 1`;
  if (!overlap) return toSuccess(fields);
  return toFailure(
    "UNCHANGED",
    `${overlap.first} and ${overlap.second} are at the same time. Move or cancel one of them first.`,
  );
}

/** Staff command. Reassigns the appointments of `duplicateId` to person `id`, and deletes it. */
export function mergePeople(
  root: RootContext<UserActor>,
  id: string,
  input: MergeInput,
): Promise<Result<PersonRef>> {
  const request = { name: "desk_merge_people", input: [id, input], data: PersonRef };
  return executeCommand<UserActor, Result<PersonRef>>(
    root,
    (context) => applyPersonMerge(context, id, input),
    {
      idempotency: deduplicateRequest(request),
      async lock(context) {
        await lockCalendar(context.db, "exclusive");
        await lockPeople(context, [id, input.duplicateId]);
      },
    },
  );
}

async function applyPersonMerge(
  context: CommandContext<UserActor>,
  id: string,
  { version, duplicateId, duplicateVersion }: MergeInput,
): Promise<Result<PersonRef>> {
  const { db } = context;
  const kept = await db.person.findFirst({ where: { id, version } });
  const duplicate = await db.person.findFirst({
    where: { id: duplicateId, version: duplicateVersion },
  });
  if (!kept || !duplicate) return PERSON_CHANGED;
  const merged = await previewPersonMerge(context, kept, duplicate);
  if (!merged.ok) return merged;

  const { count } = await db.appointment.updateMany({
    where: { personId: duplicateId },
    data: { personId: id },
  });
  const charges = await db.charge.updateManyAndReturn({
    where: { personId: duplicateId },
    data: { personId: id },
    select: { accountId: true },
  });
  await refreshAllocations(
    db,
    charges.map(({ accountId }) => accountId),
  );
  // Past appointments may overlap. `overbooked` exempts them from the exclusion constraint.
  await db.$executeRaw`
    UPDATE "Reservation" r SET "resourceId" = ${id}, overbooked = EXISTS (
      SELECT FROM "Reservation" k
      WHERE k."resourceId" = ${id} AND k."startsAt" < r."endsAt" AND r."startsAt" < k."endsAt")
    WHERE r."resourceId" = ${duplicateId}`;
  const phones = [
    ...(await listPersonPhones(context, kept)),
    ...(await listPersonPhones(context, duplicate)),
  ];
  const primaryPhone = await replacePersonPhones(context, id, phones);
  const duplicateAccount = await db.account.findUnique({ where: { holderId: duplicateId } });
  await db.person.delete({ where: { id: duplicateId } });
  await db.person.update({
    where: { id },
    data: { ...merged.data, ...primaryPhone, version: { increment: 1 } },
  });
  if (duplicateAccount) await transferHeldAccount(context, duplicateAccount.id, id);
  const { name, email, phone, dateOfBirth, chartNumber } = duplicate;
  await emitEvent(context, personMergedEvent, {
    subject: id,
    payload: {
      duplicateId,
      heldAccountId: duplicateAccount?.id,
      name,
      email,
      phone,
      dateOfBirth,
      chartNumber,
      appointments: count,
    },
  });
  return toSuccess({ id });
}

/** Makes `holderId` the holder of `accountId` or, if they hold another account, moves its people to that one. */
async function transferHeldAccount(
  context: CommandContext,
  accountId: string,
  holderId: string,
): Promise<void> {
  const { db } = context;
  const heldAccount = await db.account.findUnique({ where: { holderId } });
  if (!heldAccount) {
    await db.account.update({ where: { id: accountId }, data: { holderId } });
    return;
  }
  const members = await db.person.findMany({ where: { accountId }, select: { id: true } });
  const memberIds = members.map(({ id }) => id);
  for (const member of await lockPeople(context, memberIds))
    if (member.accountId === accountId) await setGuarantorAccount(context, member, heldAccount.id);
}
