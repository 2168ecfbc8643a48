import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { defaultSettingsMiddleware, wrapLanguageModel } from "ai";
import type { Environment } from "@/lib/platform/config/environment";
import type { ChatModel } from "./interpret-with-model";

type ModelSettings = Pick<
  Environment,
  "MODEL_PROVIDER" | "MODEL_NAME" | "MODEL_API_KEY" | "MODEL_BASE_URL" | "MODEL_TIMEOUT_MS"
>;

/** Returns null if `MODEL_NAME` is unset, which is the default. */
export function createChatModel(settings: ModelSettings): ChatModel | null {
  const {
    MODEL_PROVIDER,
    MODEL_NAME: name,
    MODEL_API_KEY: apiKey,
    MODEL_BASE_URL: baseURL,
  } = settings;
  if (name === undefined) return null;
  const providers = {
    // Current models accept tools only through the Responses API, where `store` defaults to true.
    openai: () =>
      wrapLanguageModel({
        model: createOpenAI({ apiKey, baseURL }).responses(name),
        middleware: defaultSettingsMiddleware({
          settings: { providerOptions: { openai: { store: false } } },
        }),
      }),
    anthropic: () => createAnthropic({ apiKey, baseURL })(name),
    compatible: () =>
      createOpenAICompatible({ name: "compatible", apiKey, baseURL: baseURL ?? "" })(name),
  };
  return { model: providers[MODEL_PROVIDER](), timeoutMs: settings.MODEL_TIMEOUT_MS };
}
