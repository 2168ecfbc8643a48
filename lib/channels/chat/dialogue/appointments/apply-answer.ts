import { tokenizeName } from "@/lib/shared/text/match-name";
import type { ChatRequest } from "../../parsing/chat-request";
import { extractNewPersonName } from "../extract-new-person";
import { applyDraftChanges, type DraftQuestion, type DraftState } from "./appointment-draft";
import type { CustomerRecords } from "./customer-records";
import { createNameQuestion, listRelevantQuestions } from "./draft-questions";
import { findExactAnswer, matchAnswer, matchPosition, type DraftAnswer } from "./match-answer";
import { hasDetails, mergeRequest } from "./merge-request";

function selectAnswer(
  { draft, questions: [question, ...remaining] }: DraftState,
  { changes }: DraftAnswer,
  records: CustomerRecords,
): DraftState {
  if (!changes)
    return { draft, questions: [createNameQuestion(records, question?.firstName), ...remaining] };
  const next = applyDraftChanges(draft, changes);
  return { draft: next, questions: listRelevantQuestions(remaining, next.action) };
}

/** Returns the state after a typed name, or undefined if `request` gives none. */
function applyTypedName(
  state: DraftState,
  { topic, firstName }: DraftQuestion,
  request: ChatRequest,
  records: CustomerRecords,
): DraftState | undefined {
  const { act, text, person, serviceIds, calendar } = request;
  if ((topic !== "name" && topic !== "person") || serviceIds.length > 0) return undefined;
  // A name can be a calendar word, as in "April Lee".
  if (!["unknown", "inform", "book"].includes(act) || (topic === "person" && calendar.length > 0))
    return undefined;
  const name = extractNewPersonName(text, topic === "name" ? firstName : undefined);
  if (name === undefined) return undefined;
  const words = tokenizeName(name);
  const isOnFile = records.people.some((each) =>
    words.every((word) => tokenizeName(each.name).includes(word)),
  );
  if (isOnFile || (person?.kind === "known" && topic === "person") || person?.kind === "relative")
    return undefined;
  if (words.length === 1 && calendar.length > 0) return undefined;
  // Where a button was expected, other words become a name only once that is asked for.
  const isGivenAsName =
    topic === "name" ||
    person?.kind === "new" ||
    text.includes(name) ||
    records.people.some((each) => tokenizeName(each.name).at(-1) === words.at(-1));
  if (words.length > 1 && isGivenAsName)
    return selectAnswer(state, { label: name, changes: { newPersonName: name } }, records);
  const question = createNameQuestion(records, words.length === 1 ? name : undefined);
  return { draft: state.draft, questions: state.questions.with(0, question) };
}

/** "Move it" accepts the only appointment that a question offers to reschedule. */
function matchRepeatedAction(
  { draft }: DraftState,
  { topic, answers }: DraftQuestion,
  request: ChatRequest,
): DraftAnswer | undefined {
  const offers = answers.filter(({ changes }) => changes?.reference);
  const isRepeated = draft.action === "reschedule" && request.act === "reschedule";
  return topic === "appointment" && isRepeated && offers.length === 1 && !hasDetails(request)
    ? offers[0]
    : undefined;
}

/** Returns the state after `request` answers the first question, or undefined if it does not. */
export function applyAnswer(
  state: DraftState,
  request: ChatRequest,
  records: CustomerRecords,
): DraftState | undefined {
  const [question] = state.questions;
  if (!question) return undefined;
  const exactAnswer = findExactAnswer(question, request.text) ?? matchPosition(question, request);
  if (exactAnswer) return selectAnswer(state, exactAnswer, records);
  const answer =
    matchAnswer(question, request, records) ?? matchRepeatedAction(state, question, request);
  if (!answer) return applyTypedName(state, question, request, records);

  const answered = selectAnswer(state, answer, records);
  if (question.topic === "appointment" || !hasDetails(request)) return answered;
  // "Move it, to 3pm" answers the question and adds a detail. The answer overrides its own words.
  const calendar =
    question.topic === "when"
      ? request.calendar.map(({ role, time, bound, endTime, partOfDay }) => ({
          role,
          time,
          bound,
          endTime,
          partOfDay,
        }))
      : request.calendar;
  const serviceIds = question.topic === "service" ? [] : request.serviceIds;
  const person = question.topic === "name" ? undefined : request.person;
  return mergeRequest(
    answered,
    { ...request, person, calendar, serviceIds, problems: [] },
    records,
  );
}
