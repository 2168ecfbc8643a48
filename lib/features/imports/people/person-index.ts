import type { LabeledPhone } from "@/lib/features/people";
import type { DbClient } from "@/lib/platform/db/client";
import type { Person } from "@/lib/platform/db/generated/client";
import { GENERATION_PATTERN, tokenizeName } from "@/lib/shared/text/match-name";
import { formatPersonName, parseName } from "../cells/parse-name";

const PAGE_SIZE = 2_000;

/** The values that a row can supply. The first of `phones` is the primary number. */
export type PersonDetails = Pick<
  Person,
  "email" | "dateOfBirth" | "chartNumber" | "street" | "city" | "state" | "zip"
> & { phones: LabeledPhone[] };

/** A name in comparable form. */
export interface NameIdentity {
  /** The words, without titles, middle initials and suffixes. Equal names have an equal `key`. */
  key: string;
  initials: string;
  suffix: string;
}

/** A stored person, or one that an earlier row adds. */
export interface IndexedPerson {
  id: string;
  name: string;
  identity: NameIdentity;
  /** What will be stored. */
  details: PersonDetails;
  /** `details` and those that rows supplied but that are withheld. Rows are compared with these. */
  knownDetails: PersonDetails;
  accountId: string | null;
  heldAccountId: string | null;
  /** True if contact details would give access to a login's appointments or to a bill. */
  isProtected: boolean;
  /** The line of the first row that added or matched the person. */
  line: number | null;
  /** That row's name. */
  rowName: string | null;
  /** True if the import adds the person or changes `details`. */
  isModified: boolean;
}

export function toNameIdentity(name: string): NameIdentity {
  // Two plain words need no parsing, which saves most of the time for a large table.
  const words = tokenizeName(
    /^\p{L}{3,} \p{L}+$/u.test(name) ? name : formatPersonName(parseName(name)),
  );
  const hasSuffix = words.length > 2 && GENERATION_PATTERN.test(words.at(-1) ?? "");
  const suffix = hasSuffix ? (words.pop() ?? "").replace("n", "") : "";
  const isInitial = (word: string, index: number): boolean =>
    /^[a-z]$/.test(word) && index > 0 && index < words.length - 1;
  return {
    key: words.filter((word, index) => !isInitial(word, index)).join(""),
    initials: words.filter(isInitial).join(""),
    suffix,
  };
}

/** Spreadsheets drop the leading zeros of a chart or account number. */
export const toNumberKey = (number: string): string => number.replace(/^0+/, "").toLowerCase();

export class PersonIndex {
  readonly #byName = new Map<string, IndexedPerson[]>();
  readonly #byChartNumber = new Map<string, IndexedPerson[]>();

  add(person: IndexedPerson): void {
    this.#byName.getOrInsert(person.identity.key, []).push(person);
    this.addChartNumber(person);
  }

  addChartNumber(person: IndexedPerson): void {
    const { chartNumber } = person.knownDetails;
    if (chartNumber === null) return;
    const people = this.#byChartNumber.getOrInsert(toNumberKey(chartNumber), []);
    if (!people.includes(person)) people.push(person);
  }

  listByName({ key }: NameIdentity): IndexedPerson[] {
    return this.#byName.get(key) ?? [];
  }

  /** Returns the exact match of `chartNumber` or, with none, the matches without leading zeros. */
  listByChartNumber(chartNumber: string): IndexedPerson[] {
    const people = this.#byChartNumber.get(toNumberKey(chartNumber)) ?? [];
    const exact = people.filter(({ knownDetails }) => knownDetails.chartNumber === chartNumber);
    return exact.length > 0 ? exact : people;
  }

  /** Adds every stored person, in short queries. SQL cannot select by `NameIdentity.key`. */
  async loadStoredPeople(db: DbClient): Promise<void> {
    for (let afterId: string | undefined = ""; afterId !== undefined;) {
      const page: StoredPerson[] = await listStoredPeople(db, afterId);
      for (const {
        id,
        name,
        userId,
        accountId,
        heldAccountId,
        phone,
        phoneLabel,
        otherPhones,
        ...columns
      } of page) {
        const primary = phone === null ? [] : [{ phone, label: phoneLabel }];
        const details = { ...columns, phones: [...primary, ...(otherPhones ?? [])] };
        this.add({
          id,
          name,
          identity: toNameIdentity(name),
          details,
          knownDetails: details,
          accountId,
          heldAccountId,
          isProtected: (userId ?? accountId ?? heldAccountId) !== null,
          line: null,
          rowName: null,
          isModified: false,
        });
      }
      afterId = page[PAGE_SIZE - 1]?.id;
    }
  }
}

type StoredPerson = Omit<PersonDetails, "phones"> &
  Pick<Person, "id" | "name" | "userId" | "accountId" | "phone" | "phoneLabel"> & {
    heldAccountId: string | null;
    otherPhones: LabeledPhone[] | null;
  };

function listStoredPeople(db: DbClient, afterId: string): Promise<StoredPerson[]> {
  return db.$queryRaw<StoredPerson[]>`
    SELECT id, name, "userId", "accountId", email, phone, "phoneLabel"::text, "dateOfBirth",
      "chartNumber", street, city, state, zip,
      (SELECT a.id FROM "Account" a WHERE a."holderId" = p.id) AS "heldAccountId",
      (SELECT json_agg(json_build_object('phone', o.phone, 'label', o.label))
        FROM "PersonPhone" o WHERE o."personId" = p.id) AS "otherPhones"
    FROM "Person" p WHERE id > ${afterId} ORDER BY id LIMIT ${PAGE_SIZE}`;
}
