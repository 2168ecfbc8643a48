import type { ReactNode } from "react";
import { Field } from "@/app/_components/field";
import { Notice } from "@/app/_components/notice";
import { HiddenFields } from "@/app/_components/post-form";
import { withFilters } from "@/app/_components/staff/list-controls";
import { PinnedForm } from "@/app/staff/_workspace/pinned-form";
import { getBusinessLocale } from "@/app/_server/parse-form";
import { AppointmentEntries } from "@/app/staff/_front-desk/checkout/appointment-entries";
import { CheckoutForm } from "@/app/staff/_front-desk/checkout/checkout-form";
import { PayerSummary } from "@/app/staff/_front-desk/checkout/payer-summary";
import { getCheckoutPath, getPersonPath, CALENDAR_PATH } from "@/app/staff/_front-desk/paths";
import { PersonWarnings } from "@/app/staff/_front-desk/person-warnings";
import { formatHolderName, getDefaultDueDate, loadAccountPayer } from "@/lib/features/billing";
import { loadPersonFamily, type PersonFamily } from "@/lib/features/people";
import type { FieldError } from "@/lib/shared/result";
import { getSeenEventId, type AppointmentSectionProps } from "./appointment-form";
import { ConcurrentChangeNotice } from "./appointment-history";

interface AccountChooserProps {
  path: string;
  query: NodeJS.Dict<string>;
  personId: string;
  accountNumber?: string;
  errors: FieldError[];
  suggestedAccounts: PersonFamily["suggestedAccounts"];
}

/** It only reloads the page, which then shows the chosen account's holder. */
function AccountChooser(props: AccountChooserProps): ReactNode {
  const { path, query, personId, accountNumber, errors, suggestedAccounts } = props;
  return (
    <details open={errors.length > 0 || (suggestedAccounts.length > 0 && !accountNumber)}>
      <summary className="link py-1">Bill another account</summary>
      <form action={path} className="mt-3 space-y-3">
        <HiddenFields hidden={query} />
        {suggestedAccounts.map((account) => (
          <p key={account.id}>
            Same email or phone:{" "}
            <a href={withFilters(path, query, { accountNumber: account.number })} className="link">
              <bdi>{formatHolderName(account)}</bdi>, {account.number}
            </a>
          </p>
        ))}
        <Field
          name="accountNumber"
          label="Account number"
          hint="For this visit only. Leave it empty for their guarantor."
          className="max-w-64"
          autoComplete="off"
          form={{ values: { accountNumber }, fields: errors }}
        />
        <div className="actions">
          <button className="button-plain">Show the holder</button>
          <a href={`${getPersonPath(personId)}/guarantor`} className="link text-center">
            Change guarantor for all visits
          </a>
        </div>
      </form>
    </details>
  );
}

/** The body of both the checkout page and its panel. */
export async function renderCheckout(section: AppointmentSectionProps): Promise<ReactNode> {
  return (
    <div className="flex flex-col gap-4">
      <ConcurrentChangeNotice {...section} />
      <PersonWarnings overview={section.details.overview} />
      {/* `key` releases the pinned form when another account is chosen. */}
      <PinnedForm key={section.page.query.accountNumber}>
        {await renderCheckoutForms(section)}
      </PinnedForm>
    </div>
  );
}

async function renderCheckoutForms(section: AppointmentSectionProps): Promise<ReactNode> {
  const { context, business, query, form } = section.page;
  const { appointment, overview, guarantor, entries, liveCharge, checkoutFailure } =
    section.details;
  const { scheduleQuery, returnPath } = section.location;
  const { reference, revision } = appointment;
  const { person } = overview;
  const entryTable = <AppointmentEntries entries={entries} currency={business.currency} />;
  if (checkoutFailure) return <p>{checkoutFailure.error.message}</p>;
  if (liveCharge) {
    return (
      <>
        <h2>Already checked out</h2>
        {entryTable}
      </>
    );
  }

  const accountNumber = query.accountNumber?.trim();
  const lookup = accountNumber ? await loadAccountPayer(context, accountNumber) : null;
  const payer = lookup?.ok && lookup.data.id !== guarantor.id ? lookup.data : guarantor;
  const errors = lookup && !lookup.ok ? (lookup.error.fields ?? []) : [];
  const suggestedAccounts = guarantor.account
    ? []
    : (await loadPersonFamily(context, person)).suggestedAccounts;
  return (
    <>
      <PayerSummary person={person} payer={payer} business={business} />
      <AccountChooser
        path={scheduleQuery ? CALENDAR_PATH : getCheckoutPath(reference)}
        query={
          scheduleQuery ? { ...scheduleQuery, appointment: reference, action: "checkout" } : {}
        }
        personId={person.id}
        {...{ accountNumber, errors, suggestedAccounts }}
      />
      {entries.some(({ correction }) => !correction) && (
        <>
          <h2>Already paid</h2>
          <Notice tone="caution">
            <p>A payment from an earlier checkout still counts. Do not enter it again.</p>
          </Notice>
          {entryTable}
        </>
      )}
      {errors.length === 0 && (
        <CheckoutForm
          key={revision}
          locale={getBusinessLocale(business, context.now)}
          defaultDueDate={getDefaultDueDate(business, context.now)}
          nextPath={returnPath}
          seenEventId={getSeenEventId(section)}
          {...{ appointment, payer, form }}
        />
      )}
    </>
  );
}
