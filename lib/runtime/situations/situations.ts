import type { SessionEvent } from "../session/session-event";

export const MAX_SITUATIONS = 10;
const MAX_ACTIVE_SITUATIONS = 3;

/** A stage of a conversation, which brings its own instructions and changes the tools on offer. */
export interface Situation {
  name: string;
  /** `code`: only a tool's result starts it. `model`: a model may too. */
  who: "code" | "model";
  when: string;
  instructions: string;
  /** The situation that must be active before a model may start this one, and that ends it. */
  requires?: string;
  tools: { add: string[]; hide: string[] };
}

/** A session stores these in start order. */
export interface ActiveSituation {
  name: string;
  by: "code" | "model";
}

export type SituationActions = { situation?: string; resolve_situation?: string };

export type SituationChangeCause = { by: "code"; toolId: string } | { by: "model" };

interface SituationChangeResult {
  active: ActiveSituation[];
  events: SessionEvent[];
  /** Resolved situations whose instructions apply until the model has replied to the result. */
  recentlyResolved: string[];
}

/**
 * A tool in a situation's `add` is enabled only while one such situation is active. `hide` wins.
 */
export function isToolEnabled(
  situations: Situation[],
  active: ActiveSituation[],
  toolId: string,
): boolean {
  const isActive = ({ name }: Situation): boolean => active.some((entry) => entry.name === name);
  const addingSituations = situations.filter(({ tools }) => tools.add.includes(toolId));
  if (situations.some((entry) => isActive(entry) && entry.tools.hide.includes(toolId)))
    return false;
  return addingSituations.length === 0 || addingSituations.some(isActive);
}

/**
 * A phone agent starts `who: "model"` situations without reporting them, so a tool that one adds is
 * enabled whenever the model could have started it.
 */
export function isToolEnabledOnCall(
  situations: Situation[],
  active: ActiveSituation[],
  toolId: string,
): boolean {
  const canBeActive = (name: string, visited: string[] = []): boolean => {
    if (active.some((entry) => entry.name === name)) return true;
    const { who, requires } = situations.find((entry) => entry.name === name) ?? {};
    if (who !== "model" || visited.includes(name)) return false;
    return requires === undefined || canBeActive(requires, [...visited, name]);
  };
  const isAdded = situations.some(
    ({ name, tools }) => tools.add.includes(toolId) && canBeActive(name),
  );
  const hideOnlySituations = situations.map((entry) => ({
    ...entry,
    tools: { ...entry.tools, add: [] },
  }));
  return isToolEnabled(isAdded ? hideOnlySituations : situations, active, toolId);
}

/** Applies `resolve_situation`, then `situation`. A rejected action only adds an event. */
export function applySituationActions(
  situations: Situation[],
  active: ActiveSituation[],
  actions: SituationActions,
  cause: SituationChangeCause,
): SituationChangeResult {
  const result: SituationChangeResult = { active, events: [], recentlyResolved: [] };
  const steps = [
    [actions.resolve_situation, resolveSituation, "refused_to_resolve"],
    [actions.situation, startSituation, "refused_to_start"],
  ] as const;
  for (const [name, change, kind] of steps) {
    if (name === undefined) continue;
    const reason = change(situations, result, name, cause);
    if (reason !== null)
      result.events.push({ kind, name, text: `${describeCause(cause)}: ${reason}` });
  }
  // If a situation also started, the resolved one's instructions end immediately.
  if (result.events.some(({ kind }) => kind === "started")) result.recentlyResolved = [];
  return result;
}

function describeCause(cause: SituationChangeCause): string {
  return cause.by === "code" ? `by tool ${cause.toolId}` : "by the model";
}

/** Null if the action was applied. */
type RejectionReason = string | null;

function resolveSituation(
  situations: Situation[],
  result: SituationChangeResult,
  name: string,
  cause: SituationChangeCause,
): RejectionReason {
  const situation = situations.find((entry) => entry.name === name);
  if (!situation) return "there is no such situation";
  if (cause.by === "model" && situation.who === "code") return "only a tool resolves it";
  if (!result.active.some((entry) => entry.name === name)) return "it is not active";
  deactivateSituation(situations, result, name, describeCause(cause));
  return null;
}

function deactivateSituation(
  situations: Situation[],
  result: SituationChangeResult,
  name: string,
  text: string,
): void {
  result.active = result.active.filter((entry) => entry.name !== name);
  result.events.push({ kind: "resolved", name, text });
  result.recentlyResolved.push(name);
  for (const dependent of situations.filter(({ requires }) => requires === name)) {
    if (!result.active.some((entry) => entry.name === dependent.name)) continue;
    deactivateSituation(situations, result, dependent.name, `because ${name} was resolved`);
  }
}

/** The reason that a model cannot start the situation, or null. A tool ignores `requires`. */
export function validateModelStart(
  { who, requires }: Situation,
  active: ActiveSituation[],
): string | null {
  if (who === "code") return "only a tool starts it";
  if (requires !== undefined && !active.some(({ name }) => name === requires))
    return `it waits for ${requires}`;
  return active.length >= MAX_ACTIVE_SITUATIONS
    ? `${MAX_ACTIVE_SITUATIONS} are already active`
    : null;
}

function startSituation(
  situations: Situation[],
  result: SituationChangeResult,
  name: string,
  cause: SituationChangeCause,
): RejectionReason {
  const situation = situations.find((entry) => entry.name === name);
  if (!situation) return "there is no such situation";
  if (result.active.some((entry) => entry.name === name)) return null;
  const rejectionReason = cause.by === "model" && validateModelStart(situation, result.active);
  if (rejectionReason) return rejectionReason;

  if (result.active.length >= MAX_ACTIVE_SITUATIONS) {
    const oldest = result.active.find(({ by }) => by === "model");
    if (!oldest) return `${MAX_ACTIVE_SITUATIONS} are already active, all started by tools`;
    result.active = result.active.filter((entry) => entry !== oldest);
    result.events.push({ kind: "dropped", name: oldest.name, text: `to make room for ${name}` });
  }
  result.active = [...result.active, { name, by: cause.by }];
  result.events.push({ kind: "started", name, text: describeCause(cause) });
  return null;
}
