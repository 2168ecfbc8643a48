import { billingViews } from "@/app/_components/billing/billing-views";
import { paymentViews } from "@/app/_components/billing/payment-views";
import {
  renderAccountChangedScreen,
  renderVerificationScreen,
} from "@/app/_components/billing/verification-screen";
import { bookingViews } from "@/app/_components/booking/booking-views";
import { urgentRequestViews } from "@/app/_components/booking/urgent-request-views";
import { renderCaseStatusScreen } from "@/app/_components/cases/case-status-screen";
import type { Screen } from "@/app/_components/screen";
import { ACCOUNT_GRANT } from "@/lib/features/billing";
import type { TurnReply } from "@/lib/runtime/turn/turn-result";
import { renderCompletedScreen } from "./completed-screen";
import { renderConfirmationScreen } from "./confirmation-screen";
import { renderErrorScreen } from "./error-screen";
import { renderInputScreen } from "./input-screen";
import { renderSelectionScreen } from "./selection-screen";
import type { RenderContext } from "./tool-views";

const viewsByToolId = new Map([
  ...bookingViews,
  ...billingViews,
  ...paymentViews,
  ["request_urgent_help", urgentRequestViews],
]);

/** Renders any reply. A new status does not compile until it has a screen. */
export async function renderResultScreen(
  reply: TurnReply,
  renderContext: RenderContext,
): Promise<Screen> {
  const tool = renderContext.app.runtime.catalog.tools.get(reply.tool?.id ?? "");
  // A tool file may have taken over a built-in tool's id, and then its data has another shape.
  const views = (tool?.isBuiltIn ? viewsByToolId.get(tool.id) : null) ?? {};
  switch (reply.status) {
    case "completed":
      return (
        (await views.completed?.(reply, renderContext)) ??
        renderCompletedScreen(reply, renderContext, tool)
      );
    case "needs_input":
      return (
        (await views.needs_input?.(reply, renderContext)) ??
        renderInputScreen(reply, renderContext, tool)
      );
    case "needs_selection":
      return (
        (await views.needs_selection?.(reply, renderContext)) ?? renderSelectionScreen(reply, tool)
      );
    case "needs_confirmation":
      return (
        (await views.needs_confirmation?.(reply, renderContext)) ??
        renderConfirmationScreen(reply, renderContext, tool)
      );
    case "error": {
      const { reference, needs, isGrantChanged } = reply.error.details ?? {};
      if (needs === ACCOUNT_GRANT)
        return isGrantChanged
          ? renderAccountChangedScreen(reply.error.message)
          : renderVerificationScreen(null);
      const customScreen = reference
        ? renderCaseStatusScreen(renderContext, reference)
        : views.error?.(reply, renderContext);
      return (await customScreen) ?? renderErrorScreen(reply.error, renderContext, tool);
    }
  }
}
