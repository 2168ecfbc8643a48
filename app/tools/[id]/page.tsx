import { redirect } from "next/navigation";
import {
  renderAccountChangedScreen,
  renderVerificationScreen,
} from "@/app/_components/billing/verification-screen";
import { renderOpenCasesNotice } from "@/app/_components/cases/open-cases-notice";
import { notFoundScreen } from "@/app/_components/http-error-screens";
import { renderErrorScreen } from "@/app/_components/result/error-screen";
import { ToolForm } from "@/app/_components/result/tool-form";
import { definePage } from "@/app/_server/define-page";
import { withQuery } from "@/app/_server/local-path";
import { getAccountName, getVerifiedAccountId, toExpectedGrants } from "@/lib/features/billing";
import { createRuntimeError } from "@/lib/runtime/errors";
import { checkExpectedGrants } from "@/lib/runtime/tools/authorize-tool";
import { isPointerWithin, listInputFields } from "@/lib/runtime/tools/input-fields";
import { isStandaloneTool } from "@/lib/runtime/tools/tool";

/** A tool's form, made from its input schema. */
export default definePage({ access: "billing" }, async (call) => {
  const { app, actor, context, business, params, query } = call;
  const tool = app.catalog.tools.get(params.id ?? "");
  if (!tool || tool.only === "call") return notFoundScreen;
  if (actor.kind === "bill_link" && !tool.allowsBillLink)
    redirect(withQuery("/sign-in", { next: `/tools/${tool.id}` }));
  const session = await app.runtime.view(actor);
  if (!session.offered.includes(tool.id)) {
    return tool.requires?.user
      ? renderVerificationScreen(null)
      : renderErrorScreen(createRuntimeError("TOOL_NOT_AVAILABLE"), call);
  }
  if (checkExpectedGrants(toExpectedGrants(query.accountId), session))
    return renderAccountChangedScreen();
  const accountId = tool.requires?.user || query.accountId ? getVerifiedAccountId(session) : null;
  const accountName = accountId && (await getAccountName(context, accountId));
  const { pending } = session;
  const known = query.change && pending?.toolId === tool.id ? pending.arguments : {};
  // Omits inputs that a reference can supply. The flow prompts for them if there is no reference,
  // and for the intake answers of the selected service.
  const fields = listInputFields(tool).filter(
    ({ pointer }) =>
      tool.consumes?.[pointer] === undefined &&
      !(tool.isBuiltIn && isPointerWithin(pointer, "/answers")),
  );
  return {
    title: tool.title,
    lead: [
      isStandaloneTool(tool) && tool.description !== tool.title && tool.description,
      accountName && `Account: ${accountName}.`,
    ]
      .filter(Boolean)
      .join(" "),
    back: tool.requires?.user
      ? { href: "/billing", label: "Billing" }
      : { href: "/", label: "Home" },
    notice: await renderOpenCasesNotice(call),
    content: (
      <ToolForm
        tool={tool.id}
        fields={fields}
        known={known}
        accountId={accountId ?? undefined}
        timeZone={business.timeZone}
      />
    ),
  };
});
