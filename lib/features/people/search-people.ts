import { getCountryCallingCode, isSupportedCountry } from "libphonenumber-js/min";
import type { AppContext } from "@/lib/platform/context/app-context";
import { Prisma } from "@/lib/platform/db/generated/client";
import { buildPublishedSql } from "@/lib/platform/db/import-visibility";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { parseBirthDate } from "@/lib/shared/text/message/parse-birth-date";
import type { Person } from "./list-people";

const MAX_RESULTS = 20;

/** The expressions of the indexes "Person_by_…". */
const INDEX_EXPRESSIONS = {
  name: Prisma.sql`fold_for_search(name)`,
  secondName: Prisma.sql`fold_for_search(substr(name, strpos(name, ' ') + 1))`,
  lastName: Prisma.sql`fold_for_search(split_part(name, ' ', -1) || ' ' || name)`,
  email: Prisma.sql`lower(email)`,
  phone: Prisma.sql`substr(phone, 2)`,
  phoneEnd: Prisma.sql`reverse(phone)`,
};

/** Filtered before each `LIMIT`, so that unpublished people displace no match. */
const PERSON_IDS_SQL = Prisma.sql`SELECT id FROM (SELECT * FROM "Person" p WHERE ${buildPublishedSql("p")}) p`;
/** "PersonPhone" has the same indexes on `phone` as "Person". */
const OTHER_PHONE_IDS_SQL = Prisma.sql`SELECT "personId" AS id FROM "PersonPhone"`;

/** Sorts after every other character. */
const LAST_CHARACTER = "\u{10FFFF}";

/** An ordered range scan of the index on `key`, whose cost is independent of the table size. */
function buildPrefixQuery(
  key: Prisma.Sql,
  prefix: Prisma.Sql | string,
  source = PERSON_IDS_SQL,
): Prisma.Sql {
  const collatedKey = Prisma.sql`${key} COLLATE "C"`;
  return Prisma.sql`
    ${source}
    WHERE ${collatedKey} >= ${prefix}::text AND ${collatedKey} < ${prefix}::text || ${LAST_CHARACTER}::text
    ORDER BY ${collatedKey}`;
}

function buildNameQueries(term: string): Prisma.Sql[] {
  const words = term
    .normalize("NFC")
    .split(/[\s,]+/)
    .filter(Boolean);
  if (!/\p{L}/u.test(term)) return [];
  const foldWords = (parts: string[]): Prisma.Sql =>
    Prisma.sql`fold_for_search(${parts.join(" ")})`;
  return [
    ...[INDEX_EXPRESSIONS.name, INDEX_EXPRESSIONS.lastName, INDEX_EXPRESSIONS.secondName].map(
      (key) => buildPrefixQuery(key, foldWords(words)),
    ),
    // Searches "jo lee" as "lee jo", which also matches a person with a middle name.
    buildPrefixQuery(
      INDEX_EXPRESSIONS.lastName,
      foldWords([...words.slice(-1), ...words.slice(0, -1)]),
    ),
    buildPrefixQuery(INDEX_EXPRESSIONS.email, term.toLowerCase()),
  ];
}

function buildPhoneQueries(term: string, country: string): Prisma.Sql[] {
  const digits = term.replace(/\D/g, "");
  if (digits === "") return [];
  const code = isSupportedCountry(country) ? getCountryCallingCode(country) : "";
  return [PERSON_IDS_SQL, OTHER_PHONE_IDS_SQL].flatMap((source) => [
    buildPrefixQuery(INDEX_EXPRESSIONS.phoneEnd, Array.from(digits).reverse().join(""), source),
    buildPrefixQuery(INDEX_EXPRESSIONS.phone, digits, source),
    // A national number's leading zero is not part of its international form.
    buildPrefixQuery(INDEX_EXPRESSIONS.phone, code + digits.replace(/^0(?=\d)/, ""), source),
  ]);
}

function buildIdentifierQueries(term: string): Prisma.Sql[] {
  return [
    Prisma.sql`${PERSON_IDS_SQL} WHERE "chartNumber" IN (${term}, ${term.toUpperCase()})`,
    Prisma.sql`SELECT p.id FROM "Account" a JOIN "Person" p ON p."accountId" = a.id
      WHERE a.number IN (${term}, ${term.toUpperCase()})`,
  ];
}

/** Any words beside the date must each occur in the name, as in "lee 3/4/1985". */
function buildBirthDateQueries(term: string): Prisma.Sql[] {
  // The label makes `parseBirthDate` accept a date that stands alone.
  const { dateOfBirth, rest } = parseBirthDate(`born ${term}`);
  if (dateOfBirth === undefined) return [];
  const words = rest
    .normalize("NFC")
    .split(/[\s,;]+/)
    .slice(1)
    .filter(Boolean);
  const conditions = [
    Prisma.sql`"dateOfBirth" = ${dateOfBirth}`,
    ...words.map(
      (word) => Prisma.sql`strpos(${INDEX_EXPRESSIONS.name}, fold_for_search(${word})) > 0`,
    ),
  ];
  return [Prisma.sql`${PERSON_IDS_SQL} WHERE ${Prisma.join(conditions, " AND ")}`];
}

function buildPartialMatchQueries(term: string, country: string): Prisma.Sql[] {
  const prefixQueries = /^[\d\s()+.-]+$/.test(term)
    ? buildPhoneQueries(term, country)
    : buildNameQueries(term);
  return [...buildBirthDateQueries(term), ...prefixQueries];
}

/** Selects the id of every match of `searchPeople`, without its limit. `term` must be trimmed. */
export function buildPeopleSearchSql(term: string, country: string): Prisma.Sql {
  const queries = [...buildIdentifierQueries(term), ...buildPartialMatchQueries(term, country)];
  return Prisma.join(
    queries.map((query) => Prisma.sql`(${query})`),
    " UNION ",
  );
}

/**
 * Staff search by name or email prefix, phone prefix or suffix, date of birth, or exact chart or
 * account number, whose matches rank first. `isTruncated` is true if there are more than `MAX_RESULTS` matches.
 */
export async function searchPeople(
  context: AppContext,
  query: string,
): Promise<{ people: Person[]; isTruncated: boolean }> {
  const term = query.trim();
  if (term === "") return { people: [], isTruncated: false };
  const { country } = await getSettings(context);
  const withRank = (rank: number) => (ids: Prisma.Sql) =>
    Prisma.sql`SELECT id, ${rank}::int AS rank FROM (${ids} LIMIT ${MAX_RESULTS + 1}) ids`;
  const searches = [
    ...buildIdentifierQueries(term).map(withRank(0)),
    ...buildPartialMatchQueries(term, country).map(withRank(1)),
  ];
  const people = await context.db.$queryRaw<Person[]>`
    SELECT p.* FROM (
      SELECT id, min(rank) AS rank FROM (${Prisma.join(searches, " UNION ALL ")}) each GROUP BY id) found
    JOIN "Person" p USING (id) WHERE ${buildPublishedSql("p")}
    ORDER BY rank, ${INDEX_EXPRESSIONS.name}, id LIMIT ${MAX_RESULTS + 1}`;
  return { people: people.slice(0, MAX_RESULTS), isTruncated: people.length > MAX_RESULTS };
}

/** Possible duplicates: equal `name`, ignoring case and accents. Families share an email address. */
export function listPeopleWithSameName(
  { db }: AppContext,
  { id, name }: Person,
): Promise<Person[]> {
  return db.$queryRaw<Person[]>`
    SELECT * FROM "Person" WHERE ${INDEX_EXPRESSIONS.name} COLLATE "C" = fold_for_search(${name}) AND id <> ${id}
    AND ${buildPublishedSql("Person")} LIMIT ${MAX_RESULTS}`;
}

export function findPerson({ db }: AppContext, id: string): Promise<Person | null> {
  return db.person.findUnique({ where: { id } });
}
