import type { PlanFrequency } from "@/lib/features/billing";
import type { PartOfDay, TimeBound } from "@/lib/shared/text/message/parse-time";

export type ChatIntent =
  | "book"
  /** Supplies or corrects a value for the pending flow. */
  | "inform"
  | "affirm"
  /** Thanks, greetings and goodbyes. */
  | "smalltalk"
  /** A denial without a new value. */
  | "deny"
  | "start_over"
  /** "Cancel" without a reference to an appointment. */
  | "cancel"
  | "cancel_appointment"
  | "cancel_plan"
  | "reschedule"
  | "my_appointments"
  | "business_info"
  /** A question about terms that are not stored, such as a cancellation fee. */
  | "policy"
  | "services"
  | "billing"
  | "dispute"
  | "hardship"
  | "stop_contact"
  | "person"
  | "emergency"
  | "unknown";

export const DIALOGUE_STATES = ["nothing", "input", "selection", "confirmation"] as const;
export type DialogueState = (typeof DIALOGUE_STATES)[number];

export interface MessageEntities {
  /** YYYY-MM-DD. */
  date?: string;
  /** HH:MM. Without am or pm, the interpretation within business hours. */
  time?: string;
  /** `time` is a limit instead of a selection. Without `time`, the limit is the previewed time. */
  bound?: TimeBound;
  /** Set only if `time` is absent. */
  partOfDay?: PartOfDay;
  /** A 1-based position in a list; -1 is the last. */
  ordinal?: number;
  /** A number without a unit. */
  number?: number;
  /** Money, in the major unit. */
  amount?: number;
  /** The installment count; 1 is payment in full. */
  payments?: number;
  /** `monthly` is set only while a plan is pending, since it is otherwise the default. */
  frequency?: PlanFrequency;
}

export interface MessageAnalysis extends MessageEntities {
  act: ChatIntent;
  /** The message has a phrase with no single meaning, so a value may be missing. */
  isUnsure?: boolean;
  smallTalkKind?: "hello" | "thanks" | "bye";
}

export interface MessageInput {
  message: string;
  waitingFor: DialogueState;
  /** The business's local time, as 2019-03-01T08:00. */
  now: string;
  /** A payment plan is pending, so a number without a unit is not an hour. */
  isAboutPlan?: boolean;
}
