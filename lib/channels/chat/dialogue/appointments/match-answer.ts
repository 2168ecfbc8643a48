import { isSameName, tokenizeName } from "@/lib/shared/text/match-name";
import { toCanonicalText } from "@/lib/shared/text/message/normalize-message";
import { getWeekday } from "@/lib/shared/time/calendar-date";
import type { ChatRequest } from "../../parsing/chat-request";
import { findUniqueMatch } from "../../parsing/match-names";
import { parseChoice } from "../../parsing/parse-choice";
import type { DraftQuestion } from "./appointment-draft";
import type { CustomerRecords } from "./customer-records";
import { hasCriteria, matchAppointments } from "./match-appointments";

export type DraftAnswer = DraftQuestion["answers"][number];

export const RESCHEDULE_VERB_PATTERN =
  /\b(?:re-?sched\w*|mov(?:e|ing)|chang(?:e|ing)|switch|swap|shift|push|replace|instead|existing|current|new (?:time|day|date))\b/;

/** In order of precedence: "a new time" is a reschedule, and "keep it and add one" is a booking. */
const ACTION_PATTERNS = [
  ["reschedule", RESCHEDULE_VERB_PATTERN],
  ["book", /\b(?:new|another|both|additional|extra|separate|add|also|too|as well|book|a 2th)\b/],
  ["cancel", /\b(?:cancel|delete|remove)\b/],
  ["keep", /\b(?:keep|leave|neither|nothing|none)\b/],
] as const;
const NEGATED_WORDS =
  /\b(?:not|dont|instead of|rather than) (?:want |need )?(?:to |an? |the )?\w+/g;
const SELF_PATTERN = /\b(?:me|myself|mine)\b/;
const NEW_PERSON_PATTERN = /\b(?:new|else|other|another|neither|none|different)\b/;
const NO_PREFERENCE_PATTERN =
  /\b(?:any\w*|either|who ?ever|whichever|matter|care|mind|preference)\b/;
const PROCEED_PATTERN = /\b(?:go|continue|proceed|ignore|skip|carry)\b/;

function getOnlyItem<Item>(items: Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}

export function findExactAnswer({ answers }: DraftQuestion, text: string): DraftAnswer | undefined {
  return answers.find(({ label }) => isSameName(label, text));
}

function matchAction(answers: DraftAnswer[], request: ChatRequest): DraftAnswer | undefined {
  const text = toCanonicalText(request.text).replace(NEGATED_WORDS, " ");
  const findByAction = (action: string): DraftAnswer | undefined =>
    answers.find(({ changes }) => changes?.action === action);
  return (
    ACTION_PATTERNS.filter(([, pattern]) => pattern.test(text))
      .map(([action]) => findByAction(action))
      .find(Boolean) ?? findByAction(request.act)
  );
}

function matchAppointment(
  answers: DraftAnswer[],
  request: ChatRequest,
  records: CustomerRecords,
): DraftAnswer | undefined {
  if (!hasCriteria(request) && !SELF_PATTERN.test(toCanonicalText(request.text))) return undefined;
  const appointments = records.appointments.filter(({ reference }) =>
    answers.some(({ changes }) => changes?.reference === reference),
  );
  const match = getOnlyItem(matchAppointments(request, { ...records, appointments }));
  return match && answers.find(({ changes }) => changes?.reference === match.reference);
}

/** "Saturday" and "the 13th" each select one of the offered dates, in whichever week it is. */
function matchDate(answers: DraftAnswer[], { calendar }: ChatRequest): DraftAnswer | undefined {
  const { role, weekday, date } = getOnlyItem(calendar) ?? {};
  if (role === "excluded") return undefined;
  return getOnlyItem(
    answers.filter(({ changes }) =>
      changes?.when?.dates?.some((each) => each === date || getWeekday(each) === weekday),
    ),
  );
}

function matchByTopic(
  { topic, answers }: DraftQuestion,
  request: ChatRequest,
  records: CustomerRecords,
): DraftAnswer | undefined {
  const text = toCanonicalText(request.text);
  switch (topic) {
    case "action":
      return matchAction(answers, request);
    case "appointment":
      return (
        matchAppointment(answers, request, records) ??
        (hasCriteria(request) ? undefined : matchAction(answers, request))
      );
    case "when":
      return matchDate(answers, request);
    case "proceed":
      return PROCEED_PATTERN.test(text) ? answers[0] : undefined;
    case "provider":
      return NO_PREFERENCE_PATTERN.test(text) && request.providerIds.length === 0
        ? answers.at(-1)
        : undefined;
    case "service":
      return request.serviceIds.length > 1
        ? findUniqueMatch(request.text, answers, ({ label }) => label)
        : undefined;
    case "person":
    case "name": {
      if (request.person) return undefined;
      const self = records.people.find(({ isSelf }) => isSelf);
      if (self && SELF_PATTERN.test(text.replace(NEGATED_WORDS, " ")))
        return { label: self.name, changes: { personId: self.id } };
      return topic === "person" && NEW_PERSON_PATTERN.test(text) ? answers.at(-1) : undefined;
    }
  }
}

/** "Yes" selects the only answer that does something, and "no" the one that does nothing. */
function matchYesOrNo(
  { topic, answers }: DraftQuestion,
  { act }: ChatRequest,
): DraftAnswer | undefined {
  if (act === "deny") return answers.find(({ changes }) => changes?.action === "keep");
  if (act !== "affirm" || topic === "name" || topic === "person") return undefined;
  const proposals = answers.filter(({ changes }) => changes?.action !== "keep");
  return (
    getOnlyItem(proposals) ?? getOnlyItem(proposals.filter(({ changes }) => changes?.reference))
  );
}

/** Among dates, "2" and "the 2nd" can be a day of the month, so only a word is a position. */
export function matchPosition(
  { topic, answers }: DraftQuestion,
  { text }: ChatRequest,
): DraftAnswer | undefined {
  const hasDigits = tokenizeName(text).some((word) => /^\d/.test(word));
  const { ordinal, number } = parseChoice(toCanonicalText(text), true);
  if (topic === "when" && hasDigits && !/\b(?:one|option|choice)\b/i.test(text)) {
    const day = String(number ?? ordinal).padStart(2, "0");
    return answers.find(({ changes }) => changes?.when?.dates?.[0]?.endsWith(`-${day}`));
  }
  return ordinal ? answers.at(ordinal > 0 ? ordinal - 1 : ordinal) : undefined;
}

function matchSuggestedName(
  { answers }: DraftQuestion,
  { act, text }: ChatRequest,
): DraftAnswer | undefined {
  const isAccepted = act === "affirm" || /\bsame\b/i.test(text);
  return isAccepted ? answers.find(({ changes }) => changes?.newPersonName) : undefined;
}

/** Returns the answer that `request` selects by its meaning. */
export function matchAnswer(
  question: DraftQuestion,
  request: ChatRequest,
  records: CustomerRecords,
): DraftAnswer | undefined {
  const suggestion = question.topic === "name" ? matchSuggestedName(question, request) : undefined;
  return suggestion ?? matchByTopic(question, request, records) ?? matchYesOrNo(question, request);
}
