import type { TurnResult } from "@/lib/runtime/turn/turn-result";
import type { QuestionKind } from "./conversation-schema";

const SERVICE = /check-up|cleaning|filling|consultation/i;
const DAY = /\b(today|tomorrow|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?)\b/i;
const TIME = /\b\d{1,2}(:\d\d|\s?[ap]m)/i;
const ACTION =
  /^(yes, |no, )?(move|reschedule|change|cancel|book|keep|leave|add|a new|new app|another)\b/i;

const KIND_BY_MISSING_FIELD: Record<string, QuestionKind | undefined> = {
  "/date": "day",
  "/time": "time",
  "/service": "service",
  "/provider": "provider",
  "/person": "who",
  "/name": "name",
};

/** Returns the labels of the result's options and quick replies. */
export function listChoiceLabels(result: TurnResult) {
  const options = result.status === "needs_selection" ? result.selection.options : [];
  return [...options.map(({ label }) => label), ...(result.quickReplies ?? [])];
}

function classifyLabel(label: string, firstNames: string[]): QuestionKind | undefined {
  if (ACTION.test(label)) return "action";
  if (SERVICE.test(label)) return DAY.test(label) || TIME.test(label) ? "which" : "service";
  if (DAY.test(label)) return "day";
  if (TIME.test(label)) return "time";
  if (/^(dr\b|any)/i.test(label)) return "provider";
  const isPerson = firstNames.some((name) => label.includes(name));
  return isPerson || /\b(me|myself|someone (else|new))\b/i.test(label) ? "who" : undefined;
}

/** Returns the kinds of answer that `result` accepts, in order of its choices. */
export function classifyQuestion(result: TurnResult, personNames: string[]): QuestionKind[] {
  const firstNames = personNames.map((name) => name.split(" ")[0]);
  const missingFields = result.status === "needs_input" ? result.missing : [];
  const kinds = [
    ...missingFields.map((field) => KIND_BY_MISSING_FIELD[field]),
    ...listChoiceLabels(result).map((label) => classifyLabel(label, firstNames)),
  ].filter((kind) => kind !== undefined);
  // A name is free text, so only the message identifies that question.
  if (/\bname\b/i.test(result.message ?? "")) kinds.unshift("name");
  return [...new Set(kinds)];
}
