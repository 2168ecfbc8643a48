import type { ChatRequest, PersonMention } from "../chat-request";
import { joinTokens, type Token } from "../words/tokenize-message";
import type { NameMention } from "./name-mention";

export type RequestNames = Pick<
  ChatRequest,
  "serviceIds" | "providerIds" | "isAnyProvider" | "excludedIds" | "person" | "reason"
>;

const CORRECTION = /\b(?:no|actually|sorry|meant?|wait|make (?:it|that))\b/;

const SELF_INTRODUCTION = /\b(?:im|i am|this is|my name is)$/;

const listIds = (mentions: NameMention[]): string[] => [
  ...new Set(mentions.flatMap(({ ids }) => ids)),
];

export const getMentionText = (tokens: Token[], { start, end }: NameMention): string =>
  joinTokens(tokens.slice(start, end), "typed");

/** Drops a mention that the next one corrects: "a cleaning, sorry, a checkup". */
function dropCorrected(tokens: Token[], mentions: NameMention[]): NameMention[] {
  return mentions.filter(({ end }, index) => {
    const next = mentions[index + 1];
    return !next || !CORRECTION.test(joinTokens(tokens.slice(end, next.start), "word"));
  });
}

/** A name outranks a relation, and any other person outranks the sender in "book me a visit for Emma". */
function selectPerson(tokens: Token[], mentions: NameMention[]): PersonMention | undefined {
  const others = mentions.filter(
    ({ start }) =>
      tokens[start]?.word !== "me" &&
      !SELF_INTRODUCTION.test(joinTokens(tokens.slice(Math.max(0, start - 3), start), "word")),
  );
  const candidates = others.length > 0 ? others : mentions;
  const ids = listIds(candidates);
  const people = candidates.map(({ person }) => person);
  return (
    people.findLast((person) => person?.kind === "new") ??
    (ids.length > 0 ? { kind: "known", ids } : people.findLast(Boolean))
  );
}

/** Reduces one request's mentions to its names. */
export function resolveNames(tokens: Token[], mentions: NameMention[]): RequestNames {
  const listMentions = (kind: NameMention["kind"]): NameMention[] =>
    dropCorrected(
      tokens,
      mentions.filter((mention) => mention.kind === kind && !mention.isNegated),
    );
  const [reason] = listMentions("reason");
  return {
    serviceIds: listIds(listMentions("service")),
    providerIds: listIds(listMentions("provider")),
    isAnyProvider: listMentions("any_provider").length > 0 || undefined,
    excludedIds: listIds(mentions.filter(({ isNegated }) => isNegated)),
    person: selectPerson(tokens, listMentions("person")),
    reason: reason && getMentionText(tokens, reason),
  };
}
