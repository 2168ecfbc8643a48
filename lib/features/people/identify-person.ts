import type { Actor } from "@/lib/platform/context/actor";
import type { AppContext, CommandContext } from "@/lib/platform/context/app-context";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { toFieldFailure, toSuccess, type Result } from "@/lib/shared/result";
import { INVALID_PHONE_MESSAGE, parsePhone } from "@/lib/shared/text/contact-details";
import { filterByNameOrId, formatDisjunction, isSameName } from "@/lib/shared/text/match-name";
import { setPrimaryPhone } from "./apply-person-changes";
import { getCallerNumber } from "./get-caller-number";
import { listActorPeople, type Person } from "./list-people";
import { buildPhoneFilter, listPersonPhones } from "./person-phones";

export const MAX_PEOPLE_PER_LOGIN = 30;

const OWN_NAME_MESSAGE =
  "That is your own name, with another phone number. Is this for someone else? Then add a middle name or Jr. If it is for you, book for yourself, and change your number in your profile.";

/** `person` is the id or name of one of the actor's people. `name` may be that of a new person. */
interface AttendeeInput {
  person?: string;
  name?: string;
  phone?: string;
}

/** A null `id` is a person to create on approval. A non-null `phone` is a new number to store. */
export type Attendee = { id: string | null; name: string; phone: string | null };

/** Resolves the input among the actor's own people. Empty input resolves to the actor. */
export async function identifyPerson(
  context: AppContext,
  { person, name, phone }: AttendeeInput,
): Promise<Result<Attendee, "BAD_REQUEST">> {
  const people = await listActorPeople(context);
  const parsedPhone =
    phone === undefined ? null : parsePhone(phone, (await getSettings(context)).country);
  if (phone !== undefined && !parsedPhone) return toFieldFailure("phone", INVALID_PHONE_MESSAGE);
  if (name === undefined) {
    return parsedPhone
      ? toFieldFailure("name", "Give the name that goes with that phone number.")
      : selectExistingPerson(people, person);
  }
  if (person !== undefined)
    return toFieldFailure("name", "Choose someone from the list or give a new name, but not both.");

  const isUser = context.actor.kind === "user";
  const existing = people.find((each) => isSameName(each.name, name));
  // The user's own name with another number may be a namesake, so `phone` must not replace theirs.
  if (isUser && existing?.isSelf && parsedPhone) {
    const phones = await listPersonPhones(context, existing);
    return phones.some((each) => each.phone === parsedPhone)
      ? toSuccess({ id: existing.id, name: existing.name, phone: null })
      : toFieldFailure("name", OWN_NAME_MESSAGE);
  }
  if (existing)
    return toSuccess({ id: existing.id, name: existing.name, phone: isUser ? parsedPhone : null });
  if (people.length >= MAX_PEOPLE_PER_LOGIN)
    return toFieldFailure(
      "name",
      `One sign-in can book for ${MAX_PEOPLE_PER_LOGIN} people at most.`,
    );
  if (isUser) return toSuccess({ id: null, name, phone: parsedPhone });
  const contactPhone = parsedPhone ?? (await getCallerNumber(context));
  return contactPhone
    ? toSuccess({ id: null, name, phone: contactPhone })
    : toFieldFailure("phone", INVALID_PHONE_MESSAGE);
}

function selectExistingPerson(people: Person[], person = "me"): Result<Attendee, "BAD_REQUEST"> {
  if (people.length === 0)
    return toFieldFailure(
      "name",
      "Give the full name of the person to be seen, and a phone number.",
    );
  const [match, ...others] =
    person === "me" ? people.slice(0, 1) : filterByNameOrId(people, person);
  if (match && others.length === 0)
    return toSuccess({ id: match.id, name: match.name, phone: null });
  const names = formatDisjunction(people.map((each) => each.name));
  return toFieldFailure("person", `Choose who it is for: ${names}, or give a new name.`);
}

/**
 * Returns the attendee's person id. For a null `id` it creates the person, unless `name` matches
 * one of the login's people or, for a caller, a person with `phone`, who is then not modified.
 * Returns null if `id` was merged away or, unless `isAnyPersonAllowed`, unlinked from the login.
 */
export async function ensurePerson(
  context: CommandContext<Actor>,
  { id, name, phone }: Attendee,
  { isAnyPersonAllowed }: { isAnyPersonAllowed: boolean | undefined },
): Promise<string | null> {
  const { db, actor } = context;
  const isUser = actor.kind === "user";
  const ownership = isUser && !isAnyPersonAllowed && { userId: actor.id };
  if (id !== null && (await db.person.count({ where: { id, ...ownership } })) === 0) return null;
  const candidates =
    id !== null
      ? []
      : isUser
        ? await listActorPeople(context)
        : await db.person.findMany({ where: await buildPhoneFilter(db, phone ?? "") });
  const existingId = id ?? candidates.find((each) => isSameName(each.name, name))?.id;
  if (existingId && phone && isUser) await setPrimaryPhone(context, existingId, phone);
  if (existingId) return existingId;
  const login = isUser && { email: actor.email, userId: actor.id };
  return (await db.person.create({ data: { name, phone, isSelfRegistered: true, ...login } })).id;
}
