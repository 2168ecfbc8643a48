import type { TranscriptMessage } from "../session/session-state";
import { loadVisibleReplies } from "../session/visible-replies";
import { getReplyGrantRequirement } from "../tools/authorize-tool";
import type { Tool } from "../tools/tool";
import type { Turn } from "../turn/turn";
import type { TurnReply } from "../turn/turn-result";

/** Limits the size of the session row. */
const MAX_STORED_CHARS = 2000;

export function appendToTranscript(
  { state, catalog }: Turn,
  ...messages: TranscriptMessage[]
): void {
  const truncated = messages.map((entry) => ({
    ...entry,
    text: entry.text.slice(0, MAX_STORED_CHARS),
  }));
  const all = [...state.history, ...truncated];
  state.history = all.slice(Math.max(0, all.length - catalog.limits.maxHistoryMessages));
}

export function getVisibleTranscript({ state, context }: Turn): TranscriptMessage[] {
  return state.history.map(({ by, text, shownWhile, output }) => ({
    by,
    ...(output !== undefined && { output }),
    text:
      shownWhile === undefined || context.grants?.[shownWhile] !== undefined
        ? text
        : "(Hidden for your privacy.)",
  }));
}

/**
 * Appends the visible replies and then `text` to the transcript. The latest reply is rendered from
 * the session, so it is appended only when the customer responds. Returns the last non-prompt
 * reply.
 */
export async function recordCustomerMessage(
  turn: Turn,
  formatReply: (reply: TurnReply, tool: Tool | undefined) => string,
  text: string | null,
): Promise<TurnReply | null> {
  const { interimReply, current } = await loadVisibleReplies(turn);
  const isPromptHidden = interimReply !== null && turn.state.dialogue?.isPromptHidden;
  const messages = [interimReply, isPromptHidden ? null : current].flatMap((reply) => {
    if (!reply) return [];
    const tool = turn.catalog.tools.get(reply.tool?.id ?? "");
    const shownWhile = getReplyGrantRequirement(turn, reply)?.grant;
    const isReceipt = reply.status === "completed" && tool?.kind === "local_write";
    const output = isReceipt && shownWhile === undefined ? reply.data : undefined;
    return [{ by: "assistant", text: formatReply(reply, tool), shownWhile, output } as const];
  });
  appendToTranscript(turn, ...messages);
  if (text !== null) appendToTranscript(turn, { by: "customer", text });
  return turn.state.flow ? interimReply : current;
}
