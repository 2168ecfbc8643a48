import { consumeRateLimit } from "@/lib/platform/rate-limit/rate-limit";
import type { Turn } from "../turn/turn";
import type { ChatState } from "./chat-state";
import type { InterpreterContext } from "./interpreter";

/** The counter is outside the session row, because concurrent turns all load the same row. */
async function reserveModelCall({ db, catalog, context }: Turn): Promise<boolean> {
  const { modelCallsPerWindow: max, windowMs } = catalog.limits;
  const key = `model-calls:${context.actor.sessionId}`;
  return max > 0 && consumeRateLimit(db, { key, max, windowMs }, context.now);
}

/** Implements `InterpreterContext.callModel` for one attempt at a turn. */
export function createModelCaller(turn: Turn, chat: ChatState): InterpreterContext["callModel"] {
  let nextIndex = 0;
  return async (send) => {
    const activeGrantNames = Object.keys(turn.context.grants ?? {});
    const { response, grantNames } = (chat.modelResponses[nextIndex] ??= {
      response: (await reserveModelCall(turn)) ? await send() : null,
      grantNames: activeGrantNames,
    });
    nextIndex += 1;
    if (!response) return null;
    chat.modelCalls += 1;
    // A response may describe an account whose verification has ended since the first attempt.
    return grantNames.every((name) => activeGrantNames.includes(name)) ? response : null;
  };
}
