import type { UserActor } from "@/lib/platform/context/actor";
import type { AppContext } from "@/lib/platform/context/app-context";
import { PUBLISHED_FILTER } from "@/lib/platform/db/import-visibility";
import { GENERATION_PATTERN, isSameName, tokenizeName } from "@/lib/shared/text/match-name";
import type { Person } from "./list-people";
import { buildPendingLinkFilter } from "./login-link";

interface NameParts {
  first?: string;
  middle: string[];
  last?: string;
  suffix?: string;
}

function splitName(name: string): NameParts {
  // A hyphenated name stays one word, so that Mary-Jane does not match Mary.
  const words = name
    .split(/[\s.,]+/)
    .map((word) => tokenizeName(word).join(""))
    .filter(Boolean);
  const hasSuffix = words.length > 2 && GENERATION_PATTERN.test(words.at(-1) ?? "");
  // "jnr" and "snr" equal "jr" and "sr".
  const suffix = hasSuffix ? words.pop()?.replace("n", "") : undefined;
  return { first: words.shift(), last: words.pop(), middle: words, suffix };
}

/** A middle name matches itself, its initial, or the absence of one. */
function isCompatibleMiddleName(left: string, right: string | undefined): boolean {
  return right === undefined || left === right || left === right[0] || right === left[0];
}

/** A suffix on only one side can mean a parent and a child, so it also needs `hasSamePhone`. */
function isCompatibleName(left: NameParts, right: NameParts, hasSamePhone: boolean): boolean {
  const isSuffixOmitted = left.suffix === undefined || right.suffix === undefined;
  return (
    left.first === right.first &&
    left.last === right.last &&
    left.middle.every((word, index) => isCompatibleMiddleName(word, right.middle[index])) &&
    (left.suffix === right.suffix || (isSuffixOmitted && hasSamePhone))
  );
}

/**
 * Returns the people with the actor's email whom `profile` can denote, linked or pending, without
 * the login's own person. Exact names take precedence, and then `phone` selects among several.
 */
export async function listProfileMatches(
  { db, actor }: AppContext<UserActor>,
  profile: { name: string; phone: string | null },
): Promise<Person[]> {
  const people = await db.person.findMany({
    where: {
      OR: [
        { userId: actor.id, isSelf: false, ...PUBLISHED_FILTER },
        buildPendingLinkFilter(actor.email),
      ],
    },
    include: { otherPhones: true },
    orderBy: { id: "asc" },
  });
  const hasSamePhone = (person: (typeof people)[number]): boolean =>
    [person, ...person.otherPhones].some(({ phone }) => phone !== null && phone === profile.phone);
  const exactMatches = people.filter(({ name }) => isSameName(name, profile.name));
  if (exactMatches.length > 0) return exactMatches;
  const matches = people.filter((person) =>
    isCompatibleName(splitName(person.name), splitName(profile.name), hasSamePhone(person)),
  );
  return matches.some(hasSamePhone) ? matches.filter(hasSamePhone) : matches;
}

/** The login's own person, while it holds only what `completeProfile` stored. */
export function findPlaceholderPerson({
  db,
  actor,
}: AppContext<UserActor>): Promise<Person | null> {
  return db.person.findFirst({
    where: {
      ...{ userId: actor.id, isSelf: true },
      ...{ dateOfBirth: null, accountId: null, chartNumber: null, street: null, zip: null },
      ...{ staffNotes: null, staffAlert: null, heldAccount: null },
      otherPhones: { none: {} },
      appointments: { none: {} },
    },
  });
}

/** Whether the login's own person is a placeholder for a record that needs its date of birth. */
export async function hasPendingSelfLink(context: AppContext<UserActor>): Promise<boolean> {
  const placeholder = await findPlaceholderPerson(context);
  if (!placeholder) return false;
  return (await listProfileMatches(context, placeholder)).some(({ userId }) => userId === null);
}
