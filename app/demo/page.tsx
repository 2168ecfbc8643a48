import type { ReactNode } from "react";
import { Notice } from "@/app/_components/notice";
import { PostForm } from "@/app/_components/post-form";
import { Section } from "@/app/_components/section";
import { definePage } from "@/app/_server/define-page";
import { sampleApiFile } from "@/lib/demo/sample-api/state";
import { getConfig } from "@/lib/platform/config/config";
import { formatDateTime } from "@/lib/shared/time/format-time";
import { renderChargeFaultSection } from "./_charge-fault-section";

function FaultScenario({
  title,
  tool,
  children,
}: {
  title: string;
  tool: string;
  children: ReactNode;
}): ReactNode {
  return (
    <Section title={title}>
      <p className="text-muted">{children}</p>
      <PostForm action="/api/demo/fault" hidden={{ tool }} className="actions">
        <button name="fault" value="lose_reply" className="button">
          Lose the reply
        </button>
        <button name="fault" value="lose_request" className="button-plain">
          Lose the request
        </button>
      </PostForm>
    </Section>
  );
}

export default definePage({ access: "demo" }, async (pageContext) => {
  const { business } = pageContext;
  const { fault, records } = await sampleApiFile.load(getConfig().DATA_DIR);
  return {
    title: "Try a lost reply",
    lead: "The practice's garage and shop are another system. Make it hang up on your next request, before or after doing it. Duebook cannot tell which, so it never guesses and never sends it twice.",
    width: "wide",
    notice: fault !== "none" && (
      <Notice tone="caution">
        <PostForm action="/api/demo/fault" hidden={{ fault: "none" }}>
          The other system will lose its next {fault === "lose_reply" ? "reply" : "request"}.{" "}
          <button className="font-medium underline underline-offset-4">Switch that off</button>
        </PostForm>
      </Notice>
    ),
    content: (
      <>
        <div className="grid gap-6 md:grid-cols-2">
          <FaultScenario title="Watch a case settle itself" tool="demo_reserve_parking">
            Reserve a parking space. The garage can be asked what it did, so after about five
            seconds Duebook finds out and your page changes.
          </FaultScenario>
          <FaultScenario title="Settle one at the desk" tool="demo_order_whitening_kit">
            Order a whitening kit. The shop cannot be asked, so a person must look. Sign in as Sam
            Patel in a private window, and decide from the list below.
          </FaultScenario>
        </div>
        <Section title="What the other system holds">
          {records.length === 0 && <p className="text-muted">Nothing yet.</p>}
          <ul className="space-y-3">
            {records
              .slice(-50)
              .reverse()
              .map(({ number, what, customer, key, receivedAt }) => (
                <li key={number}>
                  <p className="font-medium">
                    {number}: {what}
                  </p>
                  <p className="text-sm text-muted">
                    For {customer} on {formatDateTime(receivedAt, business.timeZone)}. Request key{" "}
                    {key}
                  </p>
                </li>
              ))}
          </ul>
        </Section>
        {await renderChargeFaultSection(pageContext)}
      </>
    ),
  };
});
