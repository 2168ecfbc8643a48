import type { Flow, FlowOperation } from "../flow/flow";
import type { ApprovedWrite } from "../journal/execution-repository";
import type { JournalEntry } from "../journal/journal-entry";
import type { ExecutionReference } from "../session/session-state";
import type { TurnReply } from "./turn-result";

/** Deciding may read from the database. Only committing a decision writes. */
export type TurnDecision =
  /** `flow` replaces any pending flow and waits for the user. */
  | { kind: "wait"; flow: Flow }
  /** Ends the pending flow. */
  | { kind: "finish"; reply: TurnReply; executionReference?: ExecutionReference }
  /** Replies without changing the pending flow. */
  | { kind: "interim"; reply: TurnReply; executionReference?: ExecutionReference }
  /** The operation's write has been approved. */
  | { kind: "write"; operation: FlowOperation; approval: ApprovedWrite }
  /** Waits until the in-flight execution `entry` has an outcome or a case. */
  | { kind: "await"; entry: JournalEntry }
  /** Fences the pending execution `entry` before the approved write can be claimed. */
  | { kind: "supersede"; entry: JournalEntry };

export type TurnDecisionOf<Kind extends TurnDecision["kind"]> = Extract<
  TurnDecision,
  { kind: Kind }
>;

/** The decisions that `commitTurn` stores. Every other decision leads to one of these. */
export type FinalTurnDecision = TurnDecisionOf<"wait" | "finish" | "interim">;
