import type { BusinessSettings } from "@/lib/platform/settings/business-settings";
import type { InterpreterContext } from "@/lib/runtime/chat/interpreter";
import type { DialogueMemory } from "./dialogue/dialogue-memory";
import type { CustomerData } from "./load-customer-data";
import type { ChatRequest } from "./parsing/chat-request";
import type { MessageAnalysis } from "./parsing/parse-message";

/** One request of a message, with everything that the dialogue policy may read. */
export interface ParsedMessage {
  /** The request's part of the message. */
  message: string;
  /** `message` without secrets. Only this form may be copied into a tool's input. */
  masked: string;
  request: ChatRequest;
  /** The intent and scalar entities of `request`. */
  analysis: MessageAnalysis;
  memory: DialogueMemory;
  customer: CustomerData;
  session: InterpreterContext;
  business: BusinessSettings;
}
