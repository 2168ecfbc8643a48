import { parseFullName } from "parse-full-name";
import { GENERATION_PATTERN } from "@/lib/shared/text/match-name";

/** A name without its title, nickname and credentials. A business has only `lastName`. */
export interface ParsedName {
  /** Includes middle names. */
  firstName: string;
  lastName: string;
  /** A generational suffix such as "Jr.", or the empty string. */
  suffix: string;
}

const BUSINESS_PATTERN =
  /[\s,](?:inc|llc|l\.l\.c|llp|pllc|ltd|corp|corporation|company|gmbh|plc|associates|group|services|insurance|dental|clinic)\.?(?:[\s,]|$)|\s(?:co\.|& co|& sons)$|^(?:estate|city|county|town) of /i;

/** The credentials that `parseFullName` lacks. Case-sensitive, because Do and Pa are names. */
const CREDENTIALS_PATTERN =
  /,? (?:D\.?D\.?S|D\.?M\.?D|RDH|RN|NP|FNP|APRN|PA-C|DPT|DVM|DPM|LMT|RMT|LCSW|CPA|MBA|PsyD)\.?(?=,| |$)|(?<=\p{Ll}.*[ ,]\S+), ?(?:DO|DC|OD|PA|PT|MS)(?=,|$)/gu;

/** Appended to a word, it prevents `parseFullName` from finding that word in its lists. */
const ESCAPE = "\u2060";

/**
 * The names that `parseFullName` would take for a particle, a title or a suffix: the first word
 * ("Van Nguyen") unless it is a title, and some later words ("Aaron Judge").
 */
const ESCAPED_WORD_PATTERN =
  /^(?!(?:dr|mrs?|ms|mx|miss|prof|sir|doctor|professor)\.? |["'([])\S+|(?<= )(?:judge|officer|captain|doctor|herr|frau|ind|2)(?= |$)/gi;

/** Parses `text`, which has no comma and starts with the first name. `ESCAPE` alone substitutes for an absent part. */
function parseOrderedName(text: string): ParsedName {
  const escaped = text.replace(ESCAPED_WORD_PATTERN, `$&${ESCAPE}`).replace(/ Ii\b/, `$&${ESCAPE}`);
  const { first = "", middle = "", last = "", suffix = "" } = parseFullName(escaped, "all", 0);
  return {
    firstName: `${first} ${middle}`.replaceAll(ESCAPE, "").trim(),
    lastName: last.replaceAll(ESCAPE, ""),
    suffix: suffix.split(", ").find((word) => GENERATION_PATTERN.test(word)) ?? "",
  };
}

/** Removes the asterisks with which a report marks a row, as in "*Shaw, Oda". */
function stripMarkers(text: string): string {
  return text.replace(/^\*+ ?(?=\p{L})|(?<=[\p{L}.]) ?\*+$/gu, "");
}

function splitAtCommas(text: string): string[] {
  const segments = text.replace(CREDENTIALS_PATTERN, "").split(",");
  return segments.map((segment) => segment.trim()).filter(Boolean);
}

/** Parses "Dr. Jordan Lee Jr.", "Lee, Jordan, MD" or the name of a business. */
export function parseName(cell: string): ParsedName {
  const text = stripMarkers(cell);
  if (BUSINESS_PATTERN.test(text)) return { firstName: "", lastName: text, suffix: "" };
  // `parseFullName` takes Ana for a suffix in "Garcia Lopez, Ana", so it is given no commas.
  const [head = "", ...segments] = splitAtCommas(text);
  const tail = segments.join(" ");
  const name =
    tail !== "" && parseOrderedName(`${ESCAPE} ${tail}`).lastName !== ""
      ? parseNameParts(tail, head)
      : parseOrderedName(`${head} ${tail}`.trim());
  return name.lastName === "" ? { firstName: "", lastName: text, suffix: "" } : name;
}

/** Parses the cells of separate columns. Either may be the empty string. */
export function parseNameParts(firstNameCell: string, lastNameCell: string): ParsedName {
  const [firstName, lastName] = [stripMarkers(firstNameCell), stripMarkers(lastNameCell)];
  if (!/[ ,]/.test(firstName + lastName) || BUSINESS_PATTERN.test(lastName))
    return { firstName, lastName, suffix: "" };
  const first = parseOrderedName([...splitAtCommas(firstName), ESCAPE].join(" "));
  const last = parseOrderedName([ESCAPE, ...splitAtCommas(lastName)].join(" "));
  return {
    firstName: formatPersonName({ ...first, suffix: "" }).trim() || firstName,
    lastName: formatPersonName({ ...last, suffix: "" }) || lastName,
    suffix: last.suffix || first.suffix,
  };
}

/** The name of a person record. It keeps `suffix`, which distinguishes a parent from a child. */
export function formatPersonName({ firstName, lastName, suffix }: ParsedName): string {
  return [firstName, lastName, suffix].filter(Boolean).join(" ");
}
