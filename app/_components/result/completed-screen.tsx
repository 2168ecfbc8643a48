import { HomeLink } from "@/app/_components/home-link";
import type { Screen } from "@/app/_components/screen";
import type { Tool } from "@/lib/runtime/tools/tool";
import { JsonView } from "./json-view";
import type { RenderContext, ReplyWithStatus } from "./tool-views";

export function renderCompletedScreen(
  reply: ReplyWithStatus<"completed">,
  { actor, business }: RenderContext,
  tool?: Tool,
): Screen {
  const isWrite = tool !== undefined && tool.kind !== "read";
  return {
    title: isWrite ? `Done: ${tool.title}` : (tool?.title ?? "What would you like to do?"),
    icon: isWrite ? "check" : undefined,
    lead: reply.message,
    content: (
      <>
        {reply.data !== null && (
          <div className="card">
            <JsonView data={reply.data} timeZone={business.timeZone} />
          </div>
        )}
        <div className="actions">
          <HomeLink />
          {actor.kind === "bill_link" ? (
            <a href="/billing" className="button-plain">
              Back to billing
            </a>
          ) : (
            <a href="/appointments" className="button-plain">
              My appointments
            </a>
          )}
        </div>
      </>
    ),
  };
}
