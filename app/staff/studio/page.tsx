import { Notice } from "@/app/_components/notice";
import { Section } from "@/app/_components/section";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { listAgentTools } from "@/lib/channels/agent/agent-tools";
import { getStudioToolPath, STUDIO_EVENTS_PATH } from "@/lib/channels/studio/studio-paths";
import { getStudioSetup, type CallWebhookCounts } from "@/lib/channels/studio/studio-setup";
import {
  getSigningSecretVariable,
  listStudioSecrets,
  WEBHOOK_SECRET_VARIABLE,
} from "@/lib/platform/auth/studio/studio-secrets";
import { getConfig } from "@/lib/platform/config/config";
import { EndpointRow } from "./_endpoint-row";

function describeWebhookActivity({ calls, withEvents, withResult }: CallWebhookCounts): string {
  if (calls === 0) return "There has been no call yet, so no call events have arrived.";
  const status = withEvents > 0 ? "Call events are arriving" : "Call events are not arriving";
  const latest = calls === 1 ? "call" : `${calls} calls`;
  return `${status}. Of the latest ${latest}, ${withEvents} had events and ${withResult} had a result, which only outbound calls send.`;
}

function getSecretStatus(setting: string): { setting: string; isSet: boolean } {
  return { setting, isSet: listStudioSecrets(process.env, setting).length > 0 };
}

export default defineStaffPage({ access: "staff" }, async ({ app, context, business }) => {
  const { url, webhookCounts } = await getStudioSetup(context);
  const { MCP_TOKEN, DUEBOOK_DEMO } = getConfig();
  return {
    title: "Phone agent",
    lead: "What jambonz Agent Studio needs in order to answer your calls.",
    width: "wide",
    notice: !url.startsWith("https:") && (
      <Notice>
        <p>
          {DUEBOOK_DEMO
            ? "Studio cannot reach the demo, which has made its own secrets. To play a call, run npx duebook call."
            : "Studio needs a public https address. Set your web address in Settings before you download the agent."}
        </p>
      </Notice>
    ),
    content: (
      <>
        <Section title="1. Import the agent">
          <p>
            The file has your tools, situations and emergency message, and no secrets. Download it
            again when any of those change.
          </p>
          <a href="/api/staff/studio-agent" className="button">
            Download the agent file
          </a>
          <p>
            Calls about overdue bills need a second agent.{" "}
            <a href="/api/staff/studio-agent?direction=outbound" className="link">
              Download the outbound agent
            </a>
          </p>
        </Section>
        <section className="space-y-3">
          <h2>2. Give each tool its secret</h2>
          <p className="text-muted">
            In Studio, rotate each imported tool’s signing secret to see it. Copy it into the
            setting named here, then restart Duebook. A tool with no secret refuses every request.
          </p>
          <ul className="rows">
            {listAgentTools(app.catalog, business).map(({ id, name }) => (
              <EndpointRow
                key={name}
                title={name}
                url={url + getStudioToolPath(name)}
                {...getSecretStatus(getSigningSecretVariable(id))}
              />
            ))}
          </ul>
        </section>
        <section className="space-y-3">
          <h2>3. Send call events and results</h2>
          <p className="font-medium">{describeWebhookActivity(webhookCounts)}</p>
          <p className="text-muted">
            Without events Duebook does not learn a caller’s number, so it asks more of them for a
            last name, cannot find appointments by date of birth, and cannot tell you when a caller
            missed a confirmation. With two agents, enter both secrets with a comma between them.
          </p>
          <ul className="rows">
            <EndpointRow
              title="Call events, and the outbound agent’s result webhook"
              url={url + STUDIO_EVENTS_PATH}
              {...getSecretStatus(WEBHOOK_SECRET_VARIABLE)}
            />
          </ul>
        </section>
        <section className="space-y-3">
          <h2>Or connect over MCP</h2>
          <ul className="rows">
            <EndpointRow
              title="The same tools, behind one bearer token"
              url={`${url}/api/mcp`}
              setting="MCP_TOKEN"
              isSet={MCP_TOKEN !== undefined}
            />
          </ul>
        </section>
      </>
    ),
  };
});
