import { headers } from "next/headers";
import type { ReactNode } from "react";
import { Badge } from "@/app/_components/badge";
import { createModelProbes } from "@/lib/channels/chat/model/model-probes";
import { listBuiltInProbes, runLocalChecks } from "@/lib/features/settings";
import { toProbeFailure, type ProbeResult } from "@/lib/platform/telemetry/probe";
import { defineSettingsPage } from "../settings/_define-settings-page";
import { ROW_BUTTON_CLASS, SettingsButton } from "../settings/_settings-form";
import { renderFailingJobs } from "./_failing-jobs";

interface StatusRowProps {
  name: string;
  result: ProbeResult | null;
  detail?: string;
  /** The probe id. If set, the row has a Test button. */
  id?: string;
}

function StatusRow({ name, result, detail, id }: StatusRowProps): ReactNode {
  return (
    <li className="row grid-cols-[1fr_auto]">
      <div>
        <span className="mr-2 font-semibold">{name}</span>
        {result ? (
          <Badge tone={result.ok ? "accent" : "danger"}>
            {result.ok ? "Working" : "Not working"}
          </Badge>
        ) : (
          <Badge>Not tested</Badge>
        )}
        {detail && <p className="text-sm text-muted">{detail}</p>}
        {result && <p className="text-sm">{result.text}</p>}
      </div>
      {id && (
        <button name="test" value={id} form="tests" className={ROW_BUTTON_CLASS}>
          Test<span className="sr-only"> {name}</span>
        </button>
      )}
    </li>
  );
}

/** Probes are read-only, so they run on GET. External ones run only if `query.test` selects them. */
export default defineSettingsPage(async (call) => {
  const { app, context, query } = call;
  const probeRows = [
    ...(await listBuiltInProbes(context, app)),
    ...app.probes,
    ...createModelProbes(app.model, app.catalog, call.business),
  ].map(async (probe) => ({
    ...probe,
    result:
      query.test === "all" || query.test === probe.id
        ? await probe.test().catch(toProbeFailure)
        : null,
  }));
  const rows: StatusRowProps[] = [
    ...(await runLocalChecks(context, await headers())),
    ...(await Promise.all(probeRows)),
  ];
  return {
    title: "Status",
    lead: "A test tries the real connection, and changes nothing at the other end.",
    content: (
      <>
        <ul className="rows">
          {rows.map(({ id, name, detail, result }) => (
            <StatusRow key={id ?? name} {...{ id, name, detail, result }} />
          ))}
        </ul>
        <div className="actions">
          <form id="tests" action="/staff/status">
            <button name="test" value="all" className="button">
              Test everything
            </button>
          </form>
          <SettingsButton name="test-mail" className="button-plain" returnPath="/staff/status">
            Send me a test email
          </SettingsButton>
        </div>
        <h2 className="pt-4">Failed email and jobs</h2>
        {await renderFailingJobs(call)}
      </>
    ),
  };
});
