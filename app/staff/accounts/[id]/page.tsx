import { DownloadLink } from "@/app/_components/download-link";
import { notFoundScreen } from "@/app/_components/http-error-screens";
import { Notice } from "@/app/_components/notice";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { getBusinessLocale } from "@/app/_server/parse-form";
import { renderCustomerTimeline } from "@/app/staff/_activity/customer-timeline";
import { PersonAlerts } from "@/app/staff/_front-desk/person-alerts";
import {
  canVoidEntry,
  formatHolderName,
  getAccountOverview,
  type LedgerEntry,
} from "@/lib/features/billing";
import { listOutreachAttempts } from "@/lib/features/outreach";
import { getPaymentLockKey, loadAccountPayments } from "@/lib/features/payments";
import { listAccountPeople } from "@/lib/features/people";
import { PageNumber } from "@/lib/platform/db/pagination";
import { AccountBadges } from "../_account-badges";
import { AccountWarnings } from "./_account-warnings";
import { BalanceSection } from "./_balance-section";
import { ChargesSection } from "./_charges-section";
import { ContactSection } from "./_contact-section";
import { ContactStopsSection, CustomerRequestsSection, HoldsSection } from "./_hold-sections";
import { LedgerSection } from "./_ledger-section";
import { OutreachSection } from "./_outreach-section";
import { PaymentPlansSection } from "./_payment-plans-section";
import { PaymentsSection, StaffAutopaySection } from "./_payment-sections";
import { PeopleSection } from "./_people-section";
import { ACCOUNT_SUCCESS_MESSAGES } from "./_success-messages";
import { VerificationSection } from "./_verification-section";

export default defineStaffPage(
  { access: "staff" },
  async ({ app, context, actor, business, params, query, form }) => {
    const id = params.id ?? "";
    const overview = await getAccountOverview(context, id, [getPaymentLockKey(id)], {
      chargePage: PageNumber.catch(1).parse(query.chargePage),
      ledgerPage: PageNumber.catch(1).parse(query.ledgerPage),
    });
    if (!overview) return notFoundScreen;
    const { account } = overview;
    const [{ payments, autopay, holdPolicy }, attempts] = await Promise.all([
      loadAccountPayments(context, id),
      listOutreachAttempts(context, { accountId: id, page: 1 }),
    ]);
    const people = await listAccountPeople(context, account);
    const sectionProps = {
      overview,
      form,
      customerNoun: business.customerNoun,
      locale: getBusinessLocale(business, context.now),
    };
    const ledgerProps = {
      ...sectionProps,
      query: { chargePage: query.chargePage, ledgerPage: query.ledgerPage },
      canVoid: (entry: LedgerEntry) => canVoidEntry(actor, entry, context.now),
    };
    const done = Object.entries(ACCOUNT_SUCCESS_MESSAGES).find(([key]) => key === query.done)?.[1];

    return {
      title: formatHolderName(account),
      lead: (
        <span className="flex flex-wrap items-center gap-2">
          Account {account.number} <AccountBadges account={account} />
        </span>
      ),
      back: { href: "/staff/accounts", label: "Accounts" },
      notice: done && !form && (
        <Notice>
          <p>{done}</p>
        </Notice>
      ),
      width: "full",
      content: (
        <>
          <PersonAlerts people={people} />
          <AccountWarnings {...sectionProps} />
          <div className="grid max-w-[96rem] grid-cols-1 items-start gap-4 xl:grid-cols-[minmax(0,1fr)_24rem]">
            <div className="min-w-0 space-y-4">
              <BalanceSection {...sectionProps} />
              <ChargesSection {...ledgerProps} />
              <LedgerSection {...ledgerProps} actor={actor} />
              <PaymentsSection
                {...sectionProps}
                payments={payments}
                canRefund={app.stripe !== null && actor.role === "owner"}
              />
              <PaymentPlansSection {...sectionProps} />
              {autopay && (
                <StaffAutopaySection {...sectionProps} autopay={autopay} holdPolicy={holdPolicy} />
              )}
            </div>
            <div className="min-w-0 space-y-4">
              <PeopleSection account={account} people={people} />
              <ContactSection {...sectionProps} />
              <HoldsSection {...sectionProps} />
              <ContactStopsSection {...sectionProps} />
              <CustomerRequestsSection {...sectionProps} />
              <OutreachSection {...sectionProps} attempts={attempts.rows} />
              <VerificationSection {...sectionProps} />
              {actor.role === "owner" && (
                <DownloadLink href={`/api/staff/accounts/${account.id}/data`}>
                  Download all of this account's data
                </DownloadLink>
              )}
            </div>
          </div>
          {await renderCustomerTimeline(context, { accountId: id }, query)}
        </>
      ),
    };
  },
);
