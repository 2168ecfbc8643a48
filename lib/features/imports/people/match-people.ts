import { randomUUID } from "node:crypto";
import { fillHeldAccounts } from "@/lib/features/billing";
import { MAX_OTHER_PHONES, upsertPeople } from "@/lib/features/people";
import type { CommandContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import { toSuccess } from "@/lib/shared/result";
import { tokenizeName } from "@/lib/shared/text/match-name";
import { MISSING_NAME_MESSAGE, parseRowName } from "../cells/common-fields";
import type { RowValues } from "../cells/import-field";
import { formatPersonName } from "../cells/parse-name";
import { listRowPhones } from "../cells/phone-fields";
import { addToRowGroup, type ImportFindings } from "../import-findings";
import { toRowFailure, type RowResult } from "../import-report";
import { findRowPerson, type RowPerson } from "./find-person";
import type { personImportFields, personRecordFields } from "./person-fields";
import {
  PersonIndex,
  toNameIdentity,
  type IndexedPerson,
  type PersonDetails,
} from "./person-index";

type PersonRowValues = RowValues<typeof personImportFields> &
  Partial<RowValues<typeof personRecordFields>>;

export interface MatchedPerson {
  /** The person as it will be stored, after this row. */
  person: PersonDetails & { id: string; name: string };
  effect: "added" | "changed" | "unchanged";
}

interface PeopleMatcher {
  index: PersonIndex;
  /** Lists the row in `findings.flagged` if it adds a person or its match is uncertain. */
  matchRow(row: {
    line: number;
    values: PersonRowValues;
  }): RowResult<MatchedPerson & { indexed: IndexedPerson; isWithheld: boolean }>;
}

export const toNameKey = (name: string): string => tokenizeName(name).join("");

export function getRowFullName(values: PersonRowValues): string | null {
  const name = parseRowName(values);
  return name && formatPersonName(name);
}

function getRowDetails(values: PersonRowValues): PersonDetails {
  const { email, dateOfBirth, chartNumber, city = null, state = null, zip = null } = values;
  const street = [values.street, values.street2].filter(Boolean).join(", ") || null;
  return {
    email,
    dateOfBirth,
    chartNumber,
    street,
    city,
    state,
    zip,
    phones: listRowPhones(values),
  };
}

const ADDRESS_FIELDS = ["street", "city", "state", "zip"] as const;

/** Sets only null fields, and never mixes two addresses. Returns `existing` itself if `added` has nothing new. */
function mergeDetails(existing: PersonDetails, added: PersonDetails): PersonDetails {
  const isSameAddress = ADDRESS_FIELDS.every(
    (key) => !existing[key] || !added[key] || toNameKey(existing[key]) === toNameKey(added[key]),
  );
  const keys = (
    ["email", "dateOfBirth", "chartNumber", ...(isSameAddress ? ADDRESS_FIELDS : [])] as const
  ).filter((key) => existing[key] === null && added[key] !== null);
  const phones = [
    ...existing.phones,
    ...added.phones.filter(({ phone }) => existing.phones.every((each) => each.phone !== phone)),
  ].slice(0, MAX_OTHER_PHONES + 1);
  if (keys.length === 0 && phones.length <= existing.phones.length) return existing;
  const merged = { ...existing, phones };
  for (const key of keys) merged[key] = added[key];
  return merged;
}

/** Indexes added people too, so that two rows for one new person create one record. */
export async function createPeopleMatcher(
  db: DbClient,
  { flagged }: ImportFindings,
): Promise<PeopleMatcher> {
  const index = new PersonIndex();
  await index.loadStoredPeople(db);

  function addPerson(line: number, row: RowPerson): IndexedPerson {
    const { name, identity, details } = row;
    addToRowGroup(flagged, "new_person", line, name);
    if (index.listByName(identity).length > 0) addToRowGroup(flagged, "same_name", line, name);
    const person = {
      id: randomUUID(),
      name,
      identity,
      details,
      knownDetails: details,
      accountId: null,
      heldAccountId: null,
      isProtected: false,
      line,
      rowName: name,
      isModified: true,
    };
    index.add(person);
    return person;
  }

  return {
    index,
    matchRow({ line, values }) {
      const name = getRowFullName(values);
      if (name === null) return toRowFailure(MISSING_NAME_MESSAGE);
      const row = { name, identity: toNameIdentity(name), details: getRowDetails(values) };
      const found = findRowPerson(index, row);
      if (!found.ok) return found;
      const person = found.data?.person ?? addPerson(line, row);
      let effect: MatchedPerson["effect"] = "added";
      let isWithheld = false;
      if (found.data) {
        const { details, knownDetails } = person;
        const isRenamed = person.identity.key !== row.identity.key;
        if (person.line === null && isRenamed)
          addToRowGroup(flagged, "different_name", line, `${name}: ${person.name}`);
        else if (person.line === null && person.isProtected && !found.data.isConfirmed)
          addToRowGroup(flagged, "name_only_match", line, name);
        person.line ??= line;
        person.rowName ??= name;
        // The row may be a namesake's, whose email or phone must not receive this person's bill.
        // A withheld detail confirms no later row.
        isWithheld =
          knownDetails !== details ||
          (!found.data.isConfirmed && (person.isProtected || isRenamed));
        person.knownDetails = mergeDetails(knownDetails, row.details);
        index.addChartNumber(person);
        if (!isWithheld) person.details = person.knownDetails;
        else if (person.knownDetails !== knownDetails)
          addToRowGroup(flagged, "details_withheld", line, name);
        effect = person.details === details ? "unchanged" : "changed";
        person.isModified ||= effect === "changed";
      }
      const stored = { id: person.id, name: person.name, ...person.details };
      return toSuccess({ person: stored, effect, indexed: person, isWithheld });
    },
  };
}

/** Upserts the non-null `person` of each staged row. Of several rows with one `id`, the last has every detail. */
export async function publishPeople(context: CommandContext, batches: Prisma.Sql): Promise<void> {
  const people = Prisma.sql`
    SELECT DISTINCT ON (p.id) p.*
    FROM ${batches} batch, json_array_elements(batch.rows) WITH ORDINALITY AS f(staged, position),
      json_to_record(nullif((f.staged -> 'person')::text, 'null')::json) AS p(id text, name text, email text, phones json,
        "dateOfBirth" text, "chartNumber" text, street text, city text, state text, zip text)
    WHERE p.id IS NOT NULL ORDER BY p.id, f.position DESC`;
  await fillHeldAccounts(context, await upsertPeople(context, people));
}
