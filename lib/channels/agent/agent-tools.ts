import { formatPlanKey, listPlanKeys, PlanFrequency } from "@/lib/features/billing";
import type { BusinessSettings } from "@/lib/platform/settings/business-settings";
import { isPointerWithin } from "@/lib/runtime/tools/input-fields";
import { listDependencyOwnedPointers, type JsonPointer, type Tool } from "@/lib/runtime/tools/tool";
import type { ToolCatalog } from "@/lib/runtime/tools/tool-catalog";
import { isJsonObject, type JsonObject } from "@/lib/shared/json";
import { toAgentToolName } from "./agent-tool-name";
import { toPortableSchema } from "./portable-schema";

/** A tool definition for a model: in Studio's agent file, over MCP and in chat. */
export interface AgentTool {
  id: string;
  /** Valid at every model vendor. It equals `id` unless that has a dot. */
  name: string;
  title: string;
  description: string;
  /** The JSON Schema of the model-supplied arguments. */
  parameters: JsonObject;
  isWrite: boolean;
  isDestructive: boolean;
}

export const CHOICE_PARAMETER = "choice";

const CHOICE_SCHEMA = {
  type: "string",
  description:
    "Only after a reply with options: the `choice` of the one that was picked. Send the other arguments unchanged.",
};

/** Removes the properties at or under the pointers in `owned`, at any depth. */
function omitOwnedProperties(
  schema: JsonObject,
  owned: JsonPointer[],
  parentPointer = "",
): JsonObject {
  if (!isJsonObject(schema.properties)) return schema;
  const isKept = (name: unknown): boolean =>
    !owned.some((ownedPointer) =>
      isPointerWithin(`${parentPointer}/${String(name)}`, ownedPointer),
    );
  const members = Object.entries(schema.properties)
    .filter(([name]) => isKept(name))
    .map(
      ([name, member]) =>
        [
          name,
          isJsonObject(member)
            ? omitOwnedProperties(member, owned, `${parentPointer}/${name}`)
            : member,
        ] as const,
    );
  const required = Array.isArray(schema.required) ? schema.required.filter(isKept) : [];
  return { ...schema, properties: Object.fromEntries(members), required };
}

export function toAgentTool(
  tool: Tool,
  { planCounts }: Pick<BusinessSettings, "planCounts">,
): AgentTool {
  const schema = omitOwnedProperties(
    { properties: {}, ...tool.inputSchema, type: "object" },
    listDependencyOwnedPointers(tool),
  );
  const properties = { ...(schema.properties as JsonObject) };
  // The enum of `plan` depends on `planCounts`.
  if (tool.id === "record_agreement") {
    properties.plan = {
      ...(properties.plan as JsonObject),
      enum: [
        formatPlanKey(1),
        ...PlanFrequency.options.flatMap((frequency) => listPlanKeys(planCounts, frequency)),
      ],
    };
  }
  return {
    id: tool.id,
    name: toAgentToolName(tool.id),
    title: tool.title,
    description: tool.description,
    parameters: toPortableSchema({ ...schema, properties }),
    isWrite: tool.kind !== "read",
    isDestructive: tool.kind !== "read" && tool.isDestructive === true,
  };
}

/** Lists every tool that is not user-only. Availability is checked when a tool is invoked. */
export function listAgentTools(
  catalog: ToolCatalog,
  business: Pick<BusinessSettings, "planCounts">,
): AgentTool[] {
  return [...catalog.tools.values()]
    .filter(({ only }) => only !== "user")
    .map((tool) => {
      const agentTool = toAgentTool(tool, business);
      const offersChoices =
        tool.dependencies.some(({ chooser }) => chooser) || (tool.kind === "read" && tool.chooser);
      if (!offersChoices) return agentTool;
      const properties = {
        ...(agentTool.parameters.properties as JsonObject),
        [CHOICE_PARAMETER]: CHOICE_SCHEMA,
      };
      return { ...agentTool, parameters: { ...agentTool.parameters, properties } };
    });
}
