import { renderPaymentPlanScreen } from "@/app/_components/billing/payment-plan-screen";
import { definePage } from "@/app/_server/define-page";

export default definePage({ access: "billing" }, async (call) =>
  renderPaymentPlanScreen(
    call,
    await call.app.runtime.view(call.actor),
    call.params.reference ?? "",
  ),
);
