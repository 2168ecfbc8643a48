import type { ReactNode } from "react";
import { Icon } from "@/app/_components/icon";
import { PostForm } from "@/app/_components/post-form";
import type { Screen } from "@/app/_components/screen";
import type { Tool } from "@/lib/runtime/tools/tool";
import type { SelectionPrompt } from "@/lib/runtime/turn/turn-result";
import { CancelFlowButton } from "./cancel-flow-button";
import type { ReplyWithStatus } from "./tool-views";

/** One button for each option. `compact` suits short labels, such as times. */
export function SelectionForm({
  selection,
  compact,
}: {
  selection: SelectionPrompt;
  compact?: boolean;
}): ReactNode {
  return (
    <PostForm action="/api/runtime/select" hidden={{ selectionId: selection.id }}>
      <ul className={compact ? "tiles" : "space-y-2"}>
        {selection.options.map(({ id, label }) => (
          <li key={id}>
            <button
              name="choice"
              value={id}
              className={`choice font-medium ${compact ? "justify-center px-1" : "justify-between py-3.5"}`}
            >
              {label}
              {!compact && <Icon name="right" className="size-5 text-muted" />}
            </button>
          </li>
        ))}
      </ul>
    </PostForm>
  );
}

export function renderSelectionScreen(
  reply: ReplyWithStatus<"needs_selection">,
  tool?: Tool,
): Screen {
  return {
    title: tool?.title ?? "Choose one",
    lead: reply.message,
    content: (
      <>
        <SelectionForm selection={reply.selection} />
        <CancelFlowButton />
      </>
    ),
  };
}
