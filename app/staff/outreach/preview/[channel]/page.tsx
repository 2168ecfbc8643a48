import { notFoundScreen } from "@/app/_components/http-error-screens";
import { Notice } from "@/app/_components/notice";
import { Section } from "@/app/_components/section";
import { defineSettingsPage } from "@/app/staff/settings/_define-settings-page";
import { SettingsButton } from "@/app/staff/settings/_settings-form";
import { formatHolderName, getAccountPath } from "@/lib/features/billing";
import {
  describeReminderStep,
  isOutreachChannelEnabled,
  previewOutreach,
  SKIP_REASON_LABELS,
} from "@/lib/features/outreach";
import { formatMoney } from "@/lib/shared/money/money";
import { formatCount } from "@/lib/shared/text/format-count";
import { OUTREACH_CHANNEL_LABELS, OUTREACH_PATH, validateChannelSetup } from "../../_channels";

export default defineSettingsPage(async (call) => {
  const { app, context, business, params } = call;
  const { channel } = params;
  if (channel !== "email" && channel !== "call") return notFoundScreen;
  const { count, listed, skipped } = await previewOutreach(context, channel);
  const setup = await validateChannelSetup(app, channel);
  return {
    title: `${OUTREACH_CHANNEL_LABELS[channel]}: preview`,
    lead: "Who is due one now. Each gets only the latest step, within their own daytime hours.",
    back: { href: OUTREACH_PATH, label: "Outreach" },
    notice: !setup.ok && (
      <Notice tone="caution">
        <p>{setup.error.message}</p>
      </Notice>
    ),
    content: (
      <>
        <Section title={`${formatCount(count, "account")} would be contacted`}>
          {count === 0 && <p className="text-muted">Others follow as they reach a step.</p>}
          {listed.map(({ debtor, step, to }) => (
            <div key={debtor.id} className="flex justify-between gap-4">
              <div className="min-w-0 wrap-anywhere">
                <a href={getAccountPath(debtor.id)} className="link">
                  {formatHolderName(debtor)}
                </a>
                <p className="text-sm text-muted">
                  {to} · {describeReminderStep(step)}
                </p>
              </div>
              <p className="shrink-0 tabular-nums">
                {formatMoney(step.amountMinor, business.currency)}
              </p>
            </div>
          ))}
          {count > listed.length && (
            <p>And {formatCount(count - listed.length, "account")} more.</p>
          )}
        </Section>
        {skipped.size > 0 && (
          <Section title="Would be skipped">
            {[...skipped].map(([reason, skips]) => (
              <p key={reason}>
                {SKIP_REASON_LABELS[reason]}: {formatCount(skips, "account")}
              </p>
            ))}
          </Section>
        )}
        {setup.ok && !isOutreachChannelEnabled(business, channel) && (
          <SettingsButton
            name="outreach-switch"
            hidden={{ channel, state: "on" }}
            className="button"
            returnPath={OUTREACH_PATH}
          >{`Turn on ${OUTREACH_CHANNEL_LABELS[channel].toLowerCase()}`}</SettingsButton>
        )}
      </>
    ),
  };
});
