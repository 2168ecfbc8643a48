import { APICallError, generateText, type ToolSet } from "ai";
import type { BusinessSettings } from "@/lib/platform/settings/business-settings";
import type { Probe, ProbeResult } from "@/lib/platform/telemetry/probe";
import type { ToolCatalog } from "@/lib/runtime/tools/tool-catalog";
import type { ChatModel } from "./interpret-with-model";
import { buildToolSet } from "./model-prompt";

/** The minimum that every provider accepts. */
const MAX_OUTPUT_TOKENS = 16;

async function testModel({ model, timeoutMs }: ChatModel, tools: ToolSet): Promise<ProbeResult> {
  try {
    const abortSignal = AbortSignal.timeout(timeoutMs);
    await generateText({
      model,
      abortSignal,
      tools,
      prompt: "Say OK.",
      maxOutputTokens: MAX_OUTPUT_TOKENS,
      maxRetries: 0,
    });
    return { ok: true, text: "It accepted chat's tools and answered a short prompt." };
  } catch (error) {
    // A provider's error message can contain the API key.
    const status = APICallError.isInstance(error) ? error.statusCode : undefined;
    return {
      ok: false,
      text: status
        ? `It gave no usable answer (HTTP ${status}).`
        : "It could not be reached in time.",
    };
  }
}

/**
 * Empty if `model` is null. The probe sends every tool, because one rejected schema fails a
 * request.
 */
export function createModelProbes(
  model: ChatModel | null,
  { tools, situations }: ToolCatalog,
  business: Pick<BusinessSettings, "planCounts">,
): Probe[] {
  if (!model) return [];
  const detail = typeof model.model === "string" ? model.model : model.model.modelId;
  const toolSetOptions = {
    tools: [...tools.values()],
    startable: situations,
    resolvable: situations,
    hasOptions: true,
  };
  const test = (): Promise<ProbeResult> => testModel(model, buildToolSet(toolSetOptions, business));
  return [{ id: "model", name: "Chat model", detail, test }];
}
