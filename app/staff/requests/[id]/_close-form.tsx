import type { ReactNode } from "react";
import { Field, RadioGroup, type FormState } from "@/app/_components/field";
import { PostForm } from "@/app/_components/post-form";
import { MAX_TEXT_CHARS } from "@/app/_server/field-schemas";
import { MoneyField } from "@/app/staff/accounts/_money-field";
import { RecordSection } from "@/app/staff/inbox/_record-parts";
import type { getCloseRequestOptions } from "@/lib/features/billing";
import {
  CUSTOMER_REQUEST_OUTCOMES,
  getCustomerRequestPath,
  type CustomerRequestRecord,
} from "@/lib/features/requests";

export function CloseRequestForm({
  request,
  closeOptions,
  currency,
  form,
  next,
}: {
  request: CustomerRequestRecord;
  closeOptions: Awaited<ReturnType<typeof getCloseRequestOptions>>;
  currency: string;
  form: FormState | null;
  /** The path that opens after a success. */
  next: string;
}): ReactNode {
  const { replyAddress: to, maxCreditMinor } = closeOptions;
  const options = Object.entries(CUSTOMER_REQUEST_OUTCOMES[request.kind]).map(
    ([value, { label, effect }]) => ({
      value,
      label,
      hint: effect,
    }),
  );
  const text = { rows: 2, maxLength: MAX_TEXT_CHARS, form, className: "min-h-14" };
  return (
    <RecordSection title="Close it">
      <p className="text-muted">
        {request.hold && "Closing lifts this request's hold. "}
        {to
          ? `The outcome is emailed to ${to}.`
          : "There is no email address, so tell them yourself."}
      </p>
      <PostForm
        action={`/api${getCustomerRequestPath(request.id)}/close`}
        hidden={{ next }}
        className="space-y-3 [&_.choice]:py-1.5"
      >
        <RadioGroup
          name="outcome"
          legend="Outcome"
          options={options}
          checked={form?.values.outcome}
        />
        {request.kind === "dispute" && (
          <MoneyField
            name="credit"
            label="Amount to credit"
            hint="Used only for “Upheld, with a credit”."
            currency={currency}
            amountMinor={maxCreditMinor}
            form={form}
          />
        )}
        <Field
          name="note"
          label="Note"
          placeholder="For staff and the audit log"
          required
          {...text}
        />
        {to && (
          <Field
            name="message"
            label="Message to them (optional)"
            placeholder="Added to their email"
            {...text}
          />
        )}
        <button className="button w-full">Close this request</button>
      </PostForm>
    </RecordSection>
  );
}
