import { defineRoute } from "@/app/_server/define-route";
import { getConfig } from "@/lib/platform/config/config";
import { PayForm } from "./_pay-form";
import { submitPayment } from "./_submit-payment";

export const POST = defineRoute({ access: "billing", input: PayForm }, (call) =>
  submitPayment(call, getConfig().AUTH_URL),
);
