import type { ReactNode } from "react";
import { Section } from "@/app/_components/section";
import { SummaryList } from "@/app/_components/summary-list";
import { getAccountPath } from "@/lib/features/billing";
import { formatPhone } from "@/lib/shared/text/contact-details";
import { getAccountActionPath } from "./_account-page";
import { AccountActionForm } from "./_action-form";
import { formatLocalDate, type AccountSectionProps } from "./_section-props";

export function ContactSection({
  overview: { account },
  locale,
  form,
}: AccountSectionProps): ReactNode {
  const { id, email, zip, callConsentAt } = account;
  const phone = account.phone && formatPhone(account.phone, locale.country);
  const consent = {
    id: "consent",
    action: getAccountActionPath(id, "consent"),
    label: "How did they tell us?",
    form,
  };
  return (
    <Section title="Contact">
      <SummaryList
        facts={[
          { label: "Email", value: email ?? "None" },
          { label: "Phone", value: phone ?? "None" },
          { label: "ZIP code", value: zip },
          { label: "Statement code", value: account.formattedClaimCode },
          {
            label: "Automated calls",
            value: callConsentAt
              ? `Agreed ${formatLocalDate(callConsentAt, locale)}`
              : "No consent",
          },
        ]}
      />
      <div className="space-y-1">
        {callConsentAt ? (
          <AccountActionForm
            {...consent}
            hidden={{ consent: "withdrawn" }}
            summary="Withdraw consent to calls"
            effect="No more automated calls will be placed."
            button="Withdraw consent"
          />
        ) : (
          phone && (
            <AccountActionForm
              {...consent}
              hidden={{ consent: "given", phone: account.phone ?? "" }}
              summary="Record consent to calls"
              effect={`Automated calls about this bill may then be placed to ${phone}.`}
              button="Record consent"
            />
          )
        )}
        <a href={`${getAccountPath(id)}/edit`} className="link inline-block py-1 text-sm">
          Edit details
        </a>
      </div>
    </Section>
  );
}
