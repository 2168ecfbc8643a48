import { z } from "zod";
import { formatMcpToolId } from "@/lib/connectors/mcp/mcp-request";
import { MAX_SITUATIONS, type Situation } from "@/lib/runtime/situations/situations";
import { createScopedReporter, type DiagnosticReporter } from "../parse/diagnostic";
import type { ParsedListEntry } from "../parse/parse-with-schema";
import { formatNameSuggestion } from "../parse/suggest-name";
import { NonEmptyTextSchema } from "../parse/tool-file-schema";
import { PROTECTED_TOOL_IDS } from "./reserved-tool-ids";

const createBoundedTextSchema = (chars: number): z.ZodString =>
  NonEmptyTextSchema.max(chars, `Must be at most ${chars} characters.`);

/** The lengths are Studio's, so that the agent file can always be imported. */
export const SituationSchema = z.strictObject({
  name: createBoundedTextSchema(48).regex(
    /^[a-z][a-z\d]*(_[a-z\d]+)*$/,
    "Must be snake_case, such as after_hours.",
  ),
  who: z.enum(["code", "model"]),
  when: createBoundedTextSchema(300),
  instructions: createBoundedTextSchema(4000),
  requires: NonEmptyTextSchema.optional(),
  tools: z
    .strictObject({
      add: z.array(NonEmptyTextSchema).default([]),
      hide: z.array(NonEmptyTextSchema).default([]),
    })
    .prefault({}),
});

interface SituationValidationContext {
  /** The situations defined before this file. */
  situations: Situation[];
  toolIds: string[];
  unlistedServers: string[];
}

export function validateSituations(
  entries: ParsedListEntry<Situation>[],
  context: SituationValidationContext,
  report: DiagnosticReporter,
): void {
  const reserved = context.situations.map(({ name }) => name);
  const own = entries.map(({ id }) => id);
  const remainingCount = MAX_SITUATIONS - reserved.length;
  if (entries.length > remainingCount) {
    report(
      [remainingCount],
      `At most ${MAX_SITUATIONS} situations fit, and Duebook has ${reserved.length} already.`,
    );
  }
  const names = [...reserved, ...own.flatMap((name) => name ?? [])];
  for (const [index, { spec }] of entries.entries()) {
    if (!spec) continue;
    const scopedReport = createScopedReporter(report, index);
    const { name, requires } = spec;
    if (reserved.includes(name)) {
      scopedReport(["name"], `Duebook has a situation "${name}" that cannot be replaced.`);
    } else if (own.indexOf(name) < index) {
      scopedReport(["name"], `"${name}" is already the name of situations[${own.indexOf(name)}].`);
    }
    if (requires !== undefined && !names.includes(requires)) {
      scopedReport(
        ["requires"],
        `There is no situation "${requires}".${formatNameSuggestion(requires, names)}`,
      );
    }
    const cycle = findRequirementCycle(spec, entries);
    if (cycle) scopedReport(["requires"], `Situations wait for each other: ${cycle.join(" -> ")}.`);
    for (const list of ["add", "hide"] as const) {
      for (const [position, id] of spec.tools[list].entries()) {
        const errorMessage = validateSituationToolId(id, list, context);
        if (errorMessage) scopedReport(["tools", list, position], errorMessage);
      }
    }
  }
}

function findRequirementCycle(
  { name, requires }: Situation,
  entries: ParsedListEntry<Situation>[],
): string[] | null {
  const path = [name];
  let next = requires;
  while (next !== undefined && !path.includes(next)) {
    path.push(next);
    next = entries.find(({ id }) => id === next)?.spec?.requires;
  }
  return next === name ? [...path, name] : null;
}

/**
 * Adding `record_agreement` would expose it outside negotiation. Adding or hiding another protected
 * tool would gate it, and a customer must always be able to dispute or stop contact.
 */
function validateSituationToolId(
  id: string,
  list: "add" | "hide",
  context: SituationValidationContext,
): string | undefined {
  if (PROTECTED_TOOL_IDS.includes(id) && !(list === "hide" && id === "record_agreement")) {
    return `Duebook decides when "${id}" is offered.`;
  }
  const mayExist = context.unlistedServers.some((name) => id.startsWith(formatMcpToolId(name, "")));
  if (mayExist || context.toolIds.includes(id)) return undefined;
  return `There is no tool "${id}".${formatNameSuggestion(id, context.toolIds)}`;
}
