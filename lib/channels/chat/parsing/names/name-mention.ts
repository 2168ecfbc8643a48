import type { PersonMention } from "../chat-request";

/** The tokens from `start` up to, but excluding, `end`. */
export interface TokenRange {
  start: number;
  end: number;
}

export interface NameMention extends TokenRange {
  kind: "service" | "provider" | "any_provider" | "person" | "reason";
  /** The matching records. Empty for a name that the business does not have. */
  ids: string[];
  person?: PersonMention;
  /** "Emma's", "my son's". */
  isPossessive?: boolean;
  isNegated?: boolean;
  /** Only its position suggests that this is a name, so its words keep their usual meaning. */
  isTentative?: boolean;
}
