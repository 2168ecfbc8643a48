import { Notice } from "@/app/_components/notice";
import { renderResultScreen } from "@/app/_components/result/result-screen";
import { definePage } from "@/app/_server/define-page";

/** Renders the session's stored result after a runtime form post. It is read-only. */
export default definePage({ access: "billing" }, async (call) => {
  const session = await call.app.runtime.view(call.actor);
  const { result, interimReply, pending } = session;
  const renderContext = { ...call, session, pending };
  if (!interimReply || call.query.month || call.query.resume)
    return renderResultScreen(result, renderContext);

  // The last turn left a flow pending. An error without details is a notice above that flow; any
  // other reply gets the whole page, with a link back.
  if (interimReply.status === "error" && !interimReply.error.details) {
    const notice = (
      <Notice tone="caution">{interimReply.message} This is where you are now.</Notice>
    );
    return { ...(await renderResultScreen(result, renderContext)), notice };
  }
  const back = { href: "/step?resume=1", label: "Back to what you had in progress" };
  return { ...(await renderResultScreen(interimReply, renderContext)), back };
});
