// Proposes what a status, provider or service in a file means. Null leaves the decision to the owner.
import { filterByNameOrId, tokenizeName } from "@/lib/shared/text/match-name";
import { SKIP_TARGET } from "./value-mapper";

export const BOOK_TARGET = "book";

interface NamedRecord {
  id: string;
  name: string;
}

const INACTIVE_STATUS_PATTERN =
  /\b(?:cancell?ed|cancel|cancell?ation|cxl|cxld|cx|canc|deleted|broken|void|voided|rescheduled|no ?show(?:ed)?|missed|declined|did not (?:arrive|attend)|dna|unscheduled|unsched ?list|archived)\b/;
/** Words that can reverse an inactive status, as in "Not canceled" and "Cancellation list". */
const QUALIFIER_PATTERN =
  /\b(?:(?<!did )not|non|request(?:ed)?|pending|(?<!unsched )list|waitlist|risk|may|from|confirmed)\b/;
const ACTIVE_STATUS_PATTERN =
  /^(?:none|booked|scheduled|active|accepted|approved|upcoming|firm|(?:un|not )?confirmed|(?:sms|email|text|phone) confirmed|confirmed by \w+|reminder (?:done|sent)|left message|(?:un)?arrived|checked in|chart pulled|asap)$/;
const BLOCK_PATTERN =
  /^(?:(?:lunch|coffee)(?: break)?|break|(?:time )?block(?:ed)?(?: ?(?:off|out|time))*|unavailable(?: block)?|(?:out of|in) office|time off|vacation|holiday|closed|reserved|(?:staff|team) meeting|personal(?: event| time)?|do not book|pt ?note)$/;

const NAME_AFFIXES = new Set(
  "dr doctor prof mr mrs ms miss dds dmd md rdh rda phd psyd np rn pt dpt dc od rmt lmt lcsw".split(
    " ",
  ),
);
/** Durations, procedure codes and Square's default variation, which do not change the service. */
const SERVICE_DETAIL_PATTERN =
  /\b(?:\d+ ?(?:min(?:ute)?s?|h(?:ou)?rs?)|d\d{4}|appointment|appt|regular$)\b/g;
const SERVICE_SYNONYMS = [
  /^(?:(?:adult|child|dental|teeth|routine) )?(?:cleaning|prophy|prophylaxis)(?: adult| child)?$/,
  /^(?:(?:periodic|routine|dental) )?(?:check ?up|exam|examination)$/,
  /^consult(?:ation)?$/,
];

const normalizeText = (text: string): string => tokenizeName(text).join(" ");
const getOnlyId = (records: NamedRecord[]): string | null =>
  records.length === 1 ? (records[0]?.id ?? null) : null;

/** True for a label such as "Lunch" or "Blocked time". */
export function isBlockLabel(text: string | null): boolean {
  return text !== null && BLOCK_PATTERN.test(normalizeText(text));
}

export function proposeStatusTarget(text: string): string | null {
  const status = normalizeText(text);
  if (ACTIVE_STATUS_PATTERN.test(status)) return BOOK_TARGET;
  const isInactive = INACTIVE_STATUS_PATTERN.test(status) && !QUALIFIER_PATTERN.test(status);
  return isInactive || (isBlockLabel(text) && status !== "reserved" && status !== "in office")
    ? SKIP_TARGET
    : null;
}

/** True if the shorter name's words are all in the longer, in any order. All but one can be initials. */
export function isCompatibleName(left: string, right: string): boolean {
  const [shorter = [], longer = []] = [left, right]
    .map((name) =>
      tokenizeName(name.replace(/(?<=\b\p{L})\.(?=\p{L}\b)/gu, "")).filter(
        (word) => !NAME_AFFIXES.has(word),
      ),
    )
    .sort((one, other) => one.length - other.length);
  const sharedWords = shorter.filter((word) => word.length > 1 && longer.includes(word));
  const otherWords = longer.filter((word) => !sharedWords.includes(word));
  const hasInitial = (word: string): boolean =>
    otherWords.some((other) => other === word[0] || word === other[0]);
  return (
    sharedWords.length > 0 &&
    shorter.every((word) => sharedWords.includes(word) || hasInitial(word))
  );
}

export function proposeProviderTarget(providers: NamedRecord[], text: string): string | null {
  const exactMatches = providers.filter(
    ({ id, name }) => id === text || normalizeText(name) === normalizeText(text),
  );
  if (exactMatches.length > 0) return getOnlyId(exactMatches);
  const matches = providers.filter(({ name }) => isCompatibleName(name, text));
  return getOnlyId(matches.length > 0 ? matches : filterByNameOrId(providers, text));
}

export function proposeServiceTarget(services: NamedRecord[], text: string): string | null {
  if (
    isBlockLabel(text) &&
    !services.some(({ name }) => normalizeText(name) === normalizeText(text))
  )
    return SKIP_TARGET;
  const matches = filterByNameOrId(services, text);
  if (matches.length > 0) return getOnlyId(matches);
  const stripDetails = (name: string): string =>
    normalizeText(normalizeText(name).replace(SERVICE_DETAIL_PATTERN, ""));
  const baseName = stripDetails(text);
  const synonyms = SERVICE_SYNONYMS.find((pattern) => pattern.test(baseName));
  return getOnlyId(
    services.filter(
      ({ name }) => synonyms?.test(stripDetails(name)) ?? stripDetails(name) === baseName,
    ),
  );
}
