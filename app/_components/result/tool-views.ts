import type { Screen } from "@/app/_components/screen";
import type { PageContext } from "@/app/_server/define-page";
import type { PendingFlow, SessionView } from "@/lib/runtime/session/session-view";
import type { TurnReply } from "@/lib/runtime/turn/turn-result";

export type ReplyWithStatus<Status> = Extract<TurnReply, { status: Status }>;

export interface RenderContext extends PageContext {
  session: Pick<SessionView, "grants" | "offered">;
  pending: PendingFlow | null;
}

/** Returning null selects the generic screen. */
type ReplyRenderer<Status> = (
  reply: ReplyWithStatus<Status>,
  renderContext: RenderContext,
) => Screen | null | Promise<Screen | null>;

/** A tool's optional custom screens, by status. */
export type ToolViews = { [Status in TurnReply["status"]]?: ReplyRenderer<Status> };
