// The rules that decide which person a row means.
import { toSuccess } from "@/lib/shared/result";
import { isSameName, tokenizeName } from "@/lib/shared/text/match-name";
import { toRowFailure, type RowResult } from "../import-report";
import {
  toNumberKey,
  type IndexedPerson,
  type NameIdentity,
  type PersonDetails,
  type PersonIndex,
} from "./person-index";

export interface RowPerson {
  name: string;
  identity: NameIdentity;
  details: PersonDetails;
}

interface FoundPerson {
  person: IndexedPerson;
  /** False if only the name agrees, or only the chart number. */
  isConfirmed: boolean;
}

const isConflict = (left: string | null, right: string | null): boolean =>
  Boolean(left && right) && left !== right;
const isEqualValue = (left: string | null, right: string | null): boolean =>
  left !== null && left === right;

export function isNameCompatible(left: NameIdentity, right: NameIdentity): boolean {
  return (
    left.key === right.key &&
    left.suffix === right.suffix &&
    !isConflict(left.initials, right.initials)
  );
}

function countEqualDetails(known: PersonDetails, row: PersonDetails): number {
  return (
    Number(isEqualValue(known.email, row.email)) +
    Number(isEqualValue(known.dateOfBirth, row.dateOfBirth)) +
    Number(row.phones.some(({ phone }) => known.phones.some((each) => each.phone === phone)))
  );
}

/** An equal `dateOfBirth` outweighs a different `email`, and any equal detail a different phone or street. */
function isContradicted(person: IndexedPerson, { identity, details }: RowPerson): boolean {
  const known = person.knownDetails;
  if (known.chartNumber && details.chartNumber)
    return toNumberKey(known.chartNumber) !== toNumberKey(details.chartNumber);
  if (isConflict(person.identity.suffix, identity.suffix)) return true;
  if (isConflict(person.identity.initials, identity.initials)) return true;
  if (known.dateOfBirth && details.dateOfBirth) return known.dateOfBirth !== details.dateOfBirth;
  // A parent and a child can share everything but the suffix.
  if (person.identity.suffix !== identity.suffix || isConflict(known.email, details.email))
    return true;
  return (
    countEqualDetails(known, details) === 0 &&
    ((known.phones.length > 0 && details.phones.length > 0) ||
      (known.street !== null &&
        details.street !== null &&
        !isSameName(known.street, details.street)))
  );
}

function describePerson({ name, line }: IndexedPerson): string {
  return line === null ? `${name}, in Duebook` : `${name}, on line ${line}`;
}

/** Accepts a nickname or a changed last name. Rejects a number that a family shares or another system reuses. */
function validateChartMatch(person: IndexedPerson, row: RowPerson): RowResult<FoundPerson> {
  const prefix = `Chart number ${row.details.chartNumber ?? ""} belongs to ${describePerson(person)}`;
  if (isConflict(person.knownDetails.dateOfBirth, row.details.dateOfBirth))
    return toRowFailure(`${prefix}, who has another date of birth.`);
  if (person.identity.key === row.identity.key) return toSuccess({ person, isConfirmed: true });
  const words = tokenizeName(row.name);
  const isSimilar =
    person.rowName === null
      ? tokenizeName(person.name).some((word) => word.length > 1 && words.includes(word))
      : tokenizeName(person.rowName)[0] === words[0];
  return isSimilar
    ? toSuccess({
        person,
        isConfirmed: isEqualValue(person.knownDetails.dateOfBirth, row.details.dateOfBirth),
      })
    : toRowFailure(`${prefix}, not to ${row.name}.`);
}

/** Matches by chart number, or else by name. Returns null for a new person, and fails if several people match equally. */
export function findRowPerson(index: PersonIndex, row: RowPerson): RowResult<FoundPerson | null> {
  const { chartNumber } = row.details;
  const [owner, ...otherOwners] = chartNumber === null ? [] : index.listByChartNumber(chartNumber);
  if (otherOwners.length > 0)
    return toRowFailure(
      `Several people have chart number ${chartNumber ?? ""}, apart from leading zeros. Give it in full.`,
    );
  if (owner) return validateChartMatch(owner, row);

  const candidates = Map.groupBy(
    index.listByName(row.identity).filter((person) => !isContradicted(person, row)),
    ({ knownDetails }) => countEqualDetails(knownDetails, row.details),
  );
  const equalCount = Math.max(0, ...candidates.keys());
  const [person, ...others] = candidates.get(equalCount) ?? [];
  if (others.length > 0) {
    return toRowFailure(
      `${others.length + 1} people are named ${row.name}. Add a chart number, date of birth, email or phone number that tells them apart, or merge them if they are one person.`,
    );
  }
  return toSuccess(person ? { person, isConfirmed: equalCount > 0 } : null);
}
