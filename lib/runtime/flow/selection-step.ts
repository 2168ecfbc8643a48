import { nanoid } from "nanoid";
import type { Json, JsonObject } from "@/lib/shared/json";
import type { ChoiceProvider, ReadTool, ToolChoice } from "../tools/tool";
import type { Turn } from "../turn/turn";
import type { FlowStep, SelectionStep } from "./flow";

/** Options are stored in the session row. A day of five-minute slots has 288. */
export const MAX_SELECTION_OPTIONS = 500;

interface FilteredChoices {
  choices: ToolChoice[];
  /** The only match for the input's preference, or the only item if it states none. */
  autoSelected?: ToolChoice;
  /** True if `autoSelected` matches a stated preference. */
  isPreferred?: boolean;
  /** True if the input states a preference that no item matches. */
  isPreferenceUnmet: boolean;
}

export function filterChoices(
  chooser: ChoiceProvider,
  data: Json,
  input: JsonObject,
): FilteredChoices {
  const all = chooser.choices(data);
  const matching = all.filter(({ item }) => chooser.matches?.(item, input) !== false);
  if (matching.length === 0) return { choices: all, isPreferenceUnmet: true };
  const autoSelected = matching.length === 1 ? matching[0] : undefined;
  const isPreferred = autoSelected && chooser.matches?.(autoSelected.item, input);
  return { choices: matching, autoSelected, isPreferred, isPreferenceUnmet: false };
}

export function createSelectionStep(
  { choices, isPreferenceUnmet }: FilteredChoices,
  question: string,
  stepOptions: Pick<SelectionStep, "source" | "expiresAt">,
): FlowStep {
  const message = [
    isPreferenceUnmet && "What you asked for isn't available.",
    question,
    choices.length > MAX_SELECTION_OPTIONS &&
      `These are the first ${MAX_SELECTION_OPTIONS} of ${choices.length}.`,
  ];
  return {
    kind: "selection",
    id: nanoid(),
    ...stepOptions,
    options: choices
      .slice(0, MAX_SELECTION_OPTIONS)
      .map((choice) => ({ ...choice, id: nanoid(8) })),
    message: message.filter(Boolean).join(" "),
  };
}

/** Stores the references that `source` publishes for `item`, for later flows of the session. */
export function publishReferences(turn: Turn, source: ReadTool, item: Json): void {
  for (const publication of source.publishes ?? []) {
    const value = publication.value(item);
    const expiresAt = turn.context.now + publication.ttlMs;
    // Delete any earlier item's value, so that it is not used for this item.
    if (value === undefined) Reflect.deleteProperty(turn.state.references, publication.name);
    else turn.state.references[publication.name] = { value, expiresAt };
  }
}
