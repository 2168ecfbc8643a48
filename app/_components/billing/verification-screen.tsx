import type { ReactNode } from "react";
import { Field, type FormState } from "@/app/_components/field";
import { Notice } from "@/app/_components/notice";
import { InvokeForm } from "@/app/_components/post-form";
import { getToolPath } from "@/app/_components/result/tool-form";
import type { Screen } from "@/app/_components/screen";
import { ACCOUNT_CHANGED_MESSAGE } from "@/lib/runtime/tools/authorize-tool";

/** Links to the tools that require no verification. */
export function BillingHelpLinks({ accountId }: { accountId?: string }): ReactNode {
  return (
    <p className="flex flex-wrap gap-x-6 gap-y-2 print:hidden">
      <a href={getToolPath("request_callback", accountId)} className="link">
        Ask us to call you
      </a>
      <a href={getToolPath("stop_contact", accountId)} className="link">
        Stop contacting me about bills
      </a>
      <a href="/billing/reminders" className="link">
        Turn reminders back on
      </a>
    </p>
  );
}

/** Identical for every user, so that it does not disclose whether an account exists. */
export function renderVerificationScreen(form: FormState | null, notice?: ReactNode): Screen {
  const digits = {
    inputMode: "numeric",
    autoComplete: "off",
    required: true,
    form,
    className: "max-w-48",
  } as const;
  return {
    title: "Billing",
    lead: "If you have a statement or a receipt from us, confirm that it is you.",
    notice,
    content: (
      <>
        <InvokeForm tool="verify_identity" className="card space-y-5">
          <Field
            name="arguments.account_last4"
            label="Last four digits of the account number"
            {...digits}
          />
          <Field name="arguments.zip" label="ZIP code" {...digits} required={false} />
          <Field
            name="arguments.date_of_birth"
            label="Date of birth (optional)"
            hint="Needed only if we have no address for you."
            type="date"
            autoComplete="off"
            className="max-w-48"
            form={form}
          />
          <button className="button w-full sm:w-auto">Show my account</button>
        </InvokeForm>
        <InvokeForm tool="verify_identity" className="card space-y-5">
          <h2>Or use your statement code</h2>
          <Field
            name="arguments.statement_code"
            label="Statement code"
            hint="12 letters and digits, from your statement or receipt, or from our staff. It works even if we have another email address for you."
            autoComplete="off"
            autoCapitalize="characters"
            className="max-w-64"
            required
            form={form}
          />
          <button className="button-plain w-full sm:w-auto">Use this code</button>
        </InvokeForm>
        <BillingHelpLinks />
      </>
    ),
  };
}

/** For a form or link from a page whose account is no longer the verified one. */
export function renderAccountChangedScreen(message = ACCOUNT_CHANGED_MESSAGE): Screen {
  return renderVerificationScreen(null, <Notice tone="caution">{message}</Notice>);
}
