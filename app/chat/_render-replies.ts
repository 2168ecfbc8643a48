import { renderResultScreen } from "@/app/_components/result/result-screen";
import type { Screen } from "@/app/_components/screen";
import type { PageContext } from "@/app/_server/define-page";
import { formatChatReply } from "@/lib/channels/chat/dialogue/format-chat-reply";
import { listMissingIntakeKeys } from "@/lib/features/booking";
import type { TranscriptMessage } from "@/lib/runtime/session/session-state";
import type { SessionView } from "@/lib/runtime/session/session-view";
import type { Tool } from "@/lib/runtime/tools/tool";
import type { TurnReply } from "@/lib/runtime/turn/turn-result";
import { describeChangedReceipt } from "./_describe-changed-receipt";

export interface RenderedReply {
  text: string;
  /** The screen that the tool's form would show, or null if `text` is sufficient. */
  screen: Screen | null;
}

/** Tools whose screen would only repeat the reply's text. */
const TEXT_ONLY_TOOL_IDS = [
  "business_info",
  "search_services",
  "verify_identity",
  "account_summary",
];

function shouldRenderScreen(reply: TurnReply, tool?: Tool): boolean {
  if (reply.status === "error") {
    const { retry, problems, reference } = reply.error.details ?? {};
    return reference !== undefined || (retry !== undefined && problems === undefined);
  }
  if (tool?.isBuiltIn && TEXT_ONLY_TOOL_IDS.includes(tool.id)) return false;
  // Chat asks each intake question as a message.
  if (reply.status === "needs_input" && listMissingIntakeKeys(reply.missing).length > 0)
    return false;
  return reply.status !== "completed" || reply.data !== null;
}

/** Renders the current replies: a detour's result, then the pending prompt or the last result. */
export function renderReplies(call: PageContext, session: SessionView): Promise<RenderedReply[]> {
  const { interimReply, result, isIdle, isPromptHidden, pending } = session;
  const replies = [interimReply, isIdle || isPromptHidden ? null : result].filter(
    (reply) => reply !== null,
  );
  return Promise.all(
    replies.map(async (reply) => {
      const tool = call.app.catalog.tools.get(reply.tool?.id ?? "");
      const isCompleted = reply.status === "completed";
      const changedText =
        isCompleted && tool?.isBuiltIn ? await describeChangedReceipt(call, reply.data) : null;
      // A receipt's screen reads the current row, and a list's screen would repeat the stale data.
      // Above a prompt, a list as text leaves room for the prompt's choices.
      const isTextOnly =
        (changedText !== null && tool?.kind === "read") ||
        (reply === interimReply && isCompleted && tool?.id === "my_appointments");
      const screen =
        !isTextOnly && shouldRenderScreen(reply, tool)
          ? await renderResultScreen(reply, { ...call, session, pending })
          : null;
      return { text: changedText ?? formatChatReply(reply, tool), screen };
    }),
  );
}

/** The transcript, in which each outdated receipt is replaced by the appointment's current state. */
export function renderHistory(
  call: PageContext,
  { history }: SessionView,
): Promise<TranscriptMessage[]> {
  return Promise.all(
    history.map(async ({ by, text, output }) => ({
      by,
      text: (await describeChangedReceipt(call, output)) ?? text,
    })),
  );
}
