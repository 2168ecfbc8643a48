import type { ReactNode } from "react";
import { Badge } from "@/app/_components/badge";
import { Notice } from "@/app/_components/notice";
import { Section } from "@/app/_components/section";
import { Pagination } from "@/app/_components/staff/list-controls";
import type { PageContext } from "@/app/_server/define-page";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { SettingsButton } from "@/app/staff/settings/_settings-form";
import {
  isOutreachChannelEnabled,
  listOutreachAttempts,
  type OutreachChannel,
} from "@/lib/features/outreach";
import { PageNumber } from "@/lib/platform/db/pagination";
import { OutreachAttemptList } from "./_attempt-list";
import { OUTREACH_CHANNEL_LABELS, OUTREACH_PATH, validateChannelSetup } from "./_channels";
import { renderRestoreNotice } from "./_restore-notice";

const CHANNEL_DESCRIPTIONS = {
  email: "A statement and a link, about an overdue balance or an installment.",
  call: "The phone agent calls people who have consented about an overdue balance.",
} satisfies Record<OutreachChannel, string>;

async function renderChannelCard(
  call: PageContext<"staff">,
  channel: OutreachChannel,
): Promise<ReactNode> {
  const isOn = isOutreachChannelEnabled(call.business, channel);
  const state = !isOn ? "Off" : call.business.unreviewedBackupAt ? "Paused" : "On";
  const setup = await validateChannelSetup(call.app, channel);
  const noun = `${channel}s`;
  return (
    <section className="card space-y-3">
      <h2>
        {OUTREACH_CHANNEL_LABELS[channel]}{" "}
        <Badge tone={state === "On" ? "accent" : "plain"}>{state}</Badge>
      </h2>
      <p className="text-muted">
        {CHANNEL_DESCRIPTIONS[channel]} {!setup.ok && setup.error.message}
      </p>
      {call.actor.role === "owner" && (
        <div className="flex flex-wrap gap-3">
          <a href={`${OUTREACH_PATH}/preview/${channel}`} className="button-plain">
            Preview {noun}
          </a>
          {isOn && (
            <SettingsButton
              name="outreach-switch"
              hidden={{ channel, state: "off" }}
              className="button-plain"
              returnPath={OUTREACH_PATH}
            >{`Turn off ${noun}`}</SettingsButton>
          )}
        </div>
      )}
    </section>
  );
}

export default defineStaffPage({ access: "staff" }, async (call) => {
  const { context, actor, business, query, form } = call;
  const attempts = await listOutreachAttempts(context, {
    accountId: query.account,
    page: PageNumber.catch(1).parse(query.page),
  });
  return {
    title: "Outreach",
    lead: "Holds, hours and call limits are checked at the moment of each contact.",
    width: "wide",
    notice: query.done === "saved" && !form && (
      <Notice>
        <p>Saved.</p>
      </Notice>
    ),
    content: (
      <>
        {renderRestoreNotice(call)}
        <div className="grid gap-6 md:grid-cols-2">
          {await renderChannelCard(call, "email")}
          {await renderChannelCard(call, "call")}
        </div>
        {actor.role === "owner" && (
          <p>
            <a href={`${OUTREACH_PATH}/sequence`} className="link">
              Change the sequence and the grace period
            </a>
          </p>
        )}
        <Section
          title={query.account ? "Contacts and skips for one account" : "Contacts and skips"}
        >
          {attempts.rows.length === 0 ? (
            <p className="text-muted">
              None yet. They are listed here once the owner has turned on emails or calls.
            </p>
          ) : (
            <OutreachAttemptList
              contacts={attempts.rows}
              timeZone={business.timeZone}
              showsHolder
            />
          )}
        </Section>
        <Pagination path={OUTREACH_PATH} query={{ account: query.account }} page={attempts} />
      </>
    ),
  };
});
