import type { ReactNode } from "react";
import { Icon } from "@/app/_components/icon";
import { PostForm } from "@/app/_components/post-form";
import type { Screen } from "@/app/_components/screen";
import { ACCOUNT_GRANT } from "@/lib/features/billing";
import { isStandaloneTool, type Tool } from "@/lib/runtime/tools/tool";
import type { ConfirmationPrompt } from "@/lib/runtime/turn/turn-result";
import { formatTime, formatTimeZone } from "@/lib/shared/time/format-time";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { CancelFlowButton } from "./cancel-flow-button";
import { JsonView } from "./json-view";
import { getToolPath } from "./tool-form";
import type { RenderContext, ReplyWithStatus } from "./tool-views";

interface Props {
  confirmation: ConfirmationPrompt;
  renderContext: RenderContext;
  /** The button's label. */
  action: string;
  isDestructive?: boolean;
  /** The id of a form that posts `confirmationId`, for a preview with fields of its own. */
  formId?: string;
}

export function ConfirmationForm({
  confirmation,
  renderContext,
  action,
  isDestructive,
  formId,
}: Props): ReactNode {
  const { id, expiresAt } = confirmation;
  const { timeZone } = renderContext.business;
  const minutes = Math.max(1, Math.round((expiresAt - renderContext.context.now) / MINUTE_MS));
  const button = (
    <button form={formId} className={isDestructive ? "button-danger" : "button"}>
      {action}
    </button>
  );
  return (
    <div className="space-y-4">
      <div className="actions">
        {formId ? (
          button
        ) : (
          <PostForm action="/api/runtime/confirm" hidden={{ confirmationId: id }}>
            {button}
          </PostForm>
        )}
        <CancelFlowButton />
      </div>
      <p className="flex gap-2 text-sm text-muted">
        <Icon name="clock" className="mt-0.5 size-4" />
        <span>
          Nothing changes until you confirm. This page expires at {formatTime(expiresAt, timeZone)}{" "}
          {formatTimeZone(timeZone, expiresAt)}, about {minutes}{" "}
          {minutes === 1 ? "minute" : "minutes"} after it opened.
        </span>
      </p>
    </div>
  );
}

export function renderConfirmationScreen(
  { confirmation }: ReplyWithStatus<"needs_confirmation">,
  renderContext: RenderContext,
  tool?: Tool,
): Screen {
  return {
    title: "Check and confirm",
    lead: tool && isStandaloneTool(tool) && tool.description,
    back: tool && {
      href: getToolPath(tool.id, renderContext.pending?.expectedGrants?.[ACCOUNT_GRANT], {
        change: "1",
      }),
      label: "Change the details",
    },
    content: (
      <>
        <div className="card">
          <JsonView data={confirmation.preview} timeZone={renderContext.business.timeZone} />
        </div>
        <ConfirmationForm
          confirmation={confirmation}
          renderContext={renderContext}
          action={tool?.title ?? "Confirm"}
          isDestructive={tool?.kind !== "read" && tool?.isDestructive}
        />
      </>
    ),
  };
}
