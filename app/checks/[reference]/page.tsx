import { renderCaseStatusScreen } from "@/app/_components/cases/case-status-screen";
import { notFoundScreen } from "@/app/_components/http-error-screens";
import { definePage } from "@/app/_server/define-page";

export default definePage(
  { access: "billing" },
  async (call) =>
    (await renderCaseStatusScreen(call, call.params.reference ?? "")) ?? notFoundScreen,
);
