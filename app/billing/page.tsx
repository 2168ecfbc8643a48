import { redirect } from "next/navigation";
import { renderBillingScreen } from "@/app/_components/billing/billing-screen";
import { renderVerificationScreen } from "@/app/_components/billing/verification-screen";
import { Notice } from "@/app/_components/notice";
import { definePage } from "@/app/_server/define-page";
import { withQuery } from "@/app/_server/local-path";

export default definePage({ access: "billing" }, async (call) => {
  const { app, actor, query, form } = call;
  if (actor.kind === "bill_link" && (query.again ?? query.claimed))
    redirect(withQuery("/sign-in", { next: "/billing" }));
  if (query.claimed && !form) {
    return renderVerificationScreen(
      null,
      <Notice>That code worked. Now confirm that it is you.</Notice>,
    );
  }
  return query.again
    ? renderVerificationScreen(form)
    : renderBillingScreen(call, await app.runtime.view(actor), form, { page: Number(query.page) });
});
