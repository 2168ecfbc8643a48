import type { ReactNode } from "react";
import { Field } from "@/app/_components/field";
import { InvokeForm } from "@/app/_components/post-form";
import { Section } from "@/app/_components/section";
import { withQuery } from "@/app/_server/local-path";
import { describeAutopayDelay, MAX_AUTOPAY_DELAY_DAYS } from "@/lib/features/payments";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";
import { AutopaySummary, type AutopayProps } from "./autopay-summary";

const DELAY_OPTIONS = Array.from({ length: MAX_AUTOPAY_DELAY_DAYS + 1 }, (_, days) => ({
  value: String(days),
  label: formatKeyAsLabel(describeAutopayDelay(days)),
}));

/** The stop button is shown even if `canSaveCard` is false. */
export function AutopaySection({
  accountId,
  canSaveCard,
  hasLogin,
  ...state
}: AutopayProps & { accountId: string; canSaveCard: boolean; hasLogin: boolean }): ReactNode {
  const { autopay } = state;
  const isOff = !autopay || autopay.state === "stopped";
  if (isOff && !canSaveCard) return null;
  return (
    <Section title="Automatic payments">
      <AutopaySummary {...state} />
      <div className="actions">
        {canSaveCard && !hasLogin && (
          <a href={withQuery("/sign-in", { next: "/billing" })} className="button-plain">
            {isOff ? "Sign in to turn on autopay" : "Sign in to change autopay"}
          </a>
        )}
        {canSaveCard && hasLogin && (
          <InvokeForm tool="start_autopay" accountId={accountId}>
            <button className="button-plain">
              {isOff ? "Turn on autopay" : "Change the card"}
            </button>
          </InvokeForm>
        )}
        {!isOff && (
          <InvokeForm tool="stop_autopay" accountId={accountId}>
            <button className="button-plain">Stop autopay</button>
          </InvokeForm>
        )}
      </div>
      {autopay?.state === "on" && hasLogin && (
        <details>
          <summary className="link">Change the date</summary>
          <InvokeForm tool="change_autopay_date" accountId={accountId} className="space-y-4 pt-3">
            <Field
              name="arguments.days_after_due"
              label="Take each payment"
              options={DELAY_OPTIONS}
              defaultValue={String(autopay.delayDays)}
              className="max-w-72"
            />
            <button className="button-plain">Check this change</button>
          </InvokeForm>
        </details>
      )}
    </Section>
  );
}
