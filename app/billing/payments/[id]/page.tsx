import { renderPaymentScreen } from "@/app/_components/billing/payment-screen";
import { definePage } from "@/app/_server/define-page";

export default definePage({ access: "billing" }, async (call) =>
  renderPaymentScreen(call, await call.app.runtime.view(call.actor), call.params.id ?? "", {
    updatesItself: true,
  }),
);
