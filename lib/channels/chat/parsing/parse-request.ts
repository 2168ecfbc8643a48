import { toCanonicalText } from "@/lib/shared/text/message/normalize-message";
import { findPastDates, summarizeCalendar } from "./calendar";
import type { CalendarExpression } from "./calendar-expression";
import type { ChatRequest, RequestsInput } from "./chat-request";
import {
  getMaskedText,
  getRangeText,
  isStatement,
  isWithin,
  type AnnotatedMessage,
} from "./clauses";
import { findProblems } from "./find-problems";
import { formatQuotedText } from "./format-quoted-text";
import * as grammar from "./intents/appointment-grammar";
import { classifyIntent, isKeepRequest, type IntentInput } from "./intents/classify-intent";
import {
  classifyNovelty,
  classifyQuestionSubject,
  classifySmallTalk,
} from "./intents/describe-request";
import { isUrgent } from "./intents/is-urgent";
import { isLifeThreatening } from "./is-emergency";
import type { ChatIntent } from "./message-analysis";
import { classifyPersonRole } from "./names/classify-person-role";
import type { NameMention, TokenRange } from "./names/name-mention";
import { resolveNames } from "./names/resolve-names";
import { parseEntities, type ParsedEntities } from "./parse-entities";
import { isFrequentWord } from "./words/english-words";
import { hasWord, PURPOSE_WORDS } from "./words/word-classes";

/** The clauses of one request. */
export interface RequestSpan {
  clauses: TokenRange[];
  /** The verb that the request shares with the previous one: "cancel Friday and Monday". */
  elidedVerb?: string;
}

const toSource = (expression: CalendarExpression): CalendarExpression => ({
  ...expression,
  role: "source",
});

/** Parses "cancel Friday and book Monday" as one reschedule. Undefined if `text` is not of that form. */
function parseRebooking(text: string, input: RequestsInput): ParsedEntities | undefined {
  const cancellation = grammar.CANCEL_CLAUSE.exec(text)?.[0];
  const booking = text.replace(grammar.CANCEL_CLAUSE, "");
  if (!cancellation || grammar.NEGATED_CHANGE.test(text) || !grammar.REBOOK.test(booking))
    return undefined;
  const target = parseEntities(booking, input);
  // "I'll rebook when he's better" postpones the booking, and requests only the cancellation.
  const isDeferred = /\b(?:ill|will|well|later)\b/.test(booking);
  const hasTarget =
    target.expressions.some(
      ({ role, bound, time }) => role === "target" && !(isDeferred && bound && !time),
    ) ||
    (!isDeferred && /\b(?:re-?book|reschedule|(?:another|different) (?:day|time))\b/.test(booking));
  const source = parseEntities(cancellation, input);
  // While a flow is pending, "cancel that and book Monday" corrects the flow.
  const isAboutFlow =
    input.waitingFor !== "nothing" &&
    source.expressions.length === 0 &&
    !grammar.APPOINTMENT.test(cancellation);
  if (!hasTarget || isAboutFlow) return undefined;
  return {
    entities: target.entities,
    expressions: [...source.expressions.map(toSource), ...target.expressions],
    problems: [...source.problems, ...target.problems],
    rest: `${source.rest} ${target.rest}`,
  };
}

/** Resolves competing targets in favor of `requestText`: "school ends at 2:30, so can we do 3:30". */
function parseRequestEntities(
  text: string,
  requestText: string,
  input: RequestsInput,
): ParsedEntities {
  const parsed = parseEntities(text, input);
  if (
    requestText === text ||
    !parsed.problems.some(({ kind }) => kind === "ambiguous_date" || kind === "weekday_conflict")
  )
    return parsed;
  const requested = parseEntities(requestText, input);
  return requested.entities.date && requested.entities.time ? requested : parsed;
}

/** The text after "I can't make it on Friday", which is where an alternative is proposed. */
function hasReplacementTime(text: string, input: RequestsInput): boolean {
  const clauses = text.split(/[,.;!?] | (?=(?:but|so|can|could|how about|what about) )/);
  const isWithdrawal = (clause: string): boolean =>
    grammar.WITHDRAWAL.test(clause) || /\b(?:cant|wont|unable|not|isnt)\b/.test(clause);
  if (!clauses.some(isWithdrawal)) return false;
  const proposal = clauses.filter((clause) => !isWithdrawal(clause) && !isStatement(clause));
  return parseEntities(proposal.join(", "), input).expressions.some(
    ({ role }) => role === "target",
  );
}

/** Drops the names in a circumstance: "cancel my cleaning, my son is sick". */
function listRelevantMentions(
  mentions: NameMention[],
  statements: TokenRange[],
  requestText: string,
): NameMention[] {
  const isStated = (mention: NameMention): boolean =>
    statements.some((statement) => isWithin(mention, statement));
  const requested = mentions.filter((mention) => !isStated(mention));
  const isOwnAppointment =
    grammar.OWN_APPOINTMENT.test(requestText) && !/\b(?:his|her)\b/.test(requestText);
  return mentions.filter(
    (mention) =>
      !isStated(mention) ||
      (mention.kind === "person"
        ? !isOwnAppointment && !/\bfor them\b/.test(requestText)
        : !mention.isTentative && !requested.some(({ kind }) => kind === mention.kind)),
  );
}

const CHANGE_VERB = /\b(?:cancel|reschedul|mov|chang|push|postpon)\w*/;

/** Drops each third party, and adds `selfId` as a candidate to a person whose role is uncertain. */
function applyPersonRoles(
  { tokens, mentions }: AnnotatedMessage,
  requestText: string,
  selfId: string | undefined,
): NameMention[] {
  // In a change, an added candidate could select the sender's appointment without a question.
  const isChange = CHANGE_VERB.test(requestText) || grammar.CANNOT_ATTEND.test(requestText);
  return mentions.flatMap((mention) => {
    const { kind, ids, isNegated } = mention;
    if (kind !== "person" || isNegated || selfId === undefined || ids.includes(selfId))
      return mention;
    const role = classifyPersonRole(tokens, mention, requestText);
    if (role === "third_party") return [];
    return role === "uncertain" && !isChange && ids.length > 0
      ? { ...mention, ids: [...ids, selfId] }
      : mention;
  });
}

/** An unknown treatment ("I need a crown") or a symptom asks for an appointment. */
function refineIntent(
  act: ChatIntent,
  { tokens, mentions }: AnnotatedMessage,
  input: IntentInput,
): ChatIntent {
  const unknownServices = mentions.filter(
    ({ kind, isTentative }) => kind === "service" && isTentative,
  );
  const isTreatment = unknownServices
    .flatMap(({ start, end }) => tokens.slice(start, end))
    .some(({ word }) => hasWord(PURPOSE_WORDS, word) || !isFrequentWord(word));
  if (act === "cancel" && isTreatment) return "cancel_appointment";
  const isSymptom = input.waitingFor === "nothing" && isUrgent(input.unmaskedText);
  if (act === "inform" && isSymptom) return "book";
  if (act !== "unknown" || grammar.GENERAL_QUESTION.test(input.text)) return act;
  if (isTreatment || isSymptom) return "book";
  const hasUnknownName = mentions.some(({ kind }) => kind === "person" || kind === "provider");
  return hasUnknownName && input.waitingFor !== "nothing" && !grammar.INTERROGATIVE.test(input.text)
    ? "inform"
    : act;
}

export function parseRequest(
  message: AnnotatedMessage,
  { clauses, elidedVerb = "" }: RequestSpan,
  input: RequestsInput,
): ChatRequest {
  const { tokens } = message;
  const range = { start: clauses[0]?.start ?? 0, end: clauses.at(-1)?.end ?? 0 };
  const text = `${elidedVerb} ${getMaskedText(message, range)}`.trim();
  const unmaskedText = toCanonicalText(getRangeText(tokens, range, "word"));
  const statements =
    clauses.length > 1 ? clauses.filter((each) => isStatement(getMaskedText(message, each))) : [];
  const requestClauses = clauses.filter((clause) => !statements.includes(clause));
  const requestText =
    statements.length > 0
      ? requestClauses.map((each) => getMaskedText(message, each)).join(", ")
      : text;
  const relevantMentions = listRelevantMentions(
    message.mentions.filter((mention) => isWithin(mention, range)),
    requestClauses.length > 0 ? statements : [],
    requestText,
  );
  const selfId = input.vocabulary.people.find(({ isSelf }) => isSelf)?.id;
  const mentions = applyPersonRoles({ tokens, mentions: relevantMentions }, unmaskedText, selfId);

  const rebooking = parseRebooking(text, input);
  const { entities, expressions, problems, rest } =
    rebooking ?? parseRequestEntities(text, requestText, input);
  const names = mentions.filter(({ kind, isTentative }) => kind !== "reason" && !isTentative);
  const intentInput: IntentInput = {
    unmaskedText,
    text,
    rest,
    entities,
    waitingFor: input.waitingFor,
    isAboutPlan: input.isAboutPlan === true,
    mentionsDate: expressions.length + problems.length > 0,
    hasTargetTime: problems.length > 0 || expressions.some(({ role }) => role === "target"),
    hasReplacementTime: hasReplacementTime(text, input),
    hasName: names.length > 0,
    hasService: names.some(({ kind }) => kind === "service"),
  };
  const intent = refineIntent(classifyIntent(intentInput), { tokens, mentions }, intentInput);
  const act =
    rebooking && /^(?:cancel|cancel_appointment|inform)$/.test(intent) ? "reschedule" : intent;

  // The dates in "That's all for today" and "yes, see you on Friday" are incidental.
  const isIncidental = act === "smalltalk" || act === "affirm";
  // Every date in a cancellation, even a negated one, identifies the appointment.
  const isCancellation = act === "cancel_appointment";
  const calendar = isCancellation ? expressions.map(toSource) : expressions;
  const request: Omit<ChatRequest, "problems"> = {
    act,
    ...(isIncidental ? {} : entities),
    ...(isCancellation && { date: summarizeCalendar({ expressions: calendar, problems }).date }),
    isUnsure: (!isIncidental && problems.length > 0) || undefined,
    smallTalkKind: classifySmallTalk(text),
    text: getRangeText(tokens, range, "typed"),
    novelty: classifyNovelty(text, act),
    question: classifyQuestionSubject(text, act),
    isKeep: (act === "deny" && isKeepRequest(intentInput)) || undefined,
    isUrgent: (isUrgent(unmaskedText) && !isLifeThreatening(unmaskedText)) || undefined,
    calendar: isIncidental ? [] : calendar,
    ...resolveNames(tokens, mentions),
  };
  const requestTokens = requestClauses.flatMap(({ start, end }) => tokens.slice(start, end));
  const { vocabulary } = input;
  const leftovers = findProblems({
    request,
    tokens,
    mentions,
    requestText,
    requestTokens,
    rest,
    vocabulary,
  });
  const pastDates = findPastDates(request.calendar, input.now);
  const quoted = problems.map((problem) => ({ ...problem, text: formatQuotedText(problem.text) }));
  return { ...request, problems: isIncidental ? [] : [...quoted, ...pastDates, ...leftovers] };
}
