import type { ReactNode } from "react";
import { Section } from "@/app/_components/section";
import { getAccountPath, HOLD_KIND_LABELS } from "@/lib/features/billing";
import {
  CUSTOMER_REQUEST_KIND_LABELS,
  findCustomerRequestOutcome,
  getCustomerRequestPath,
} from "@/lib/features/requests";
import { formatMoney } from "@/lib/shared/money/money";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { formatPhone } from "@/lib/shared/text/contact-details";
import { getAccountActionPath } from "./_account-page";
import { AccountActionForm } from "./_action-form";
import { formatLocalDate, type AccountSectionProps } from "./_section-props";

export function HoldsSection({
  overview: { account, holds, customerRequests },
  locale,
  form,
}: AccountSectionProps): ReactNode {
  const describedHolds = holds.map((hold) => {
    const request = customerRequests.find(({ id }) => id === hold.customerRequestId);
    return request ? { ...hold, reason: `Request ${request.reference}` } : hold;
  });
  const activeHolds = describedHolds.filter(({ liftedAt }) => liftedAt === null);
  const liftedHolds = describedHolds.flatMap(({ liftedAt, ...hold }) =>
    liftedAt ? [{ ...hold, liftedAt }] : [],
  );
  return (
    <Section title="Holds">
      <p className="text-muted">
        {activeHolds.length === 0
          ? "Nothing is on hold."
          : "No reminders go out while a hold stands."}
      </p>
      {activeHolds.map(({ id, kind, amountMinor, reason, placedAt, customerRequestId }) => (
        <div key={id}>
          <p className="font-semibold">
            {HOLD_KIND_LABELS[kind]}
            {amountMinor !== null && ` of ${formatMoney(amountMinor, locale.currency)}`}
          </p>
          <p className="text-sm text-muted">
            {wrapBidiIsolate(reason)} · {formatLocalDate(placedAt, locale)}
          </p>
          {kind === "import_review" ? (
            <a href="/staff/imports/decisions" className="link text-sm">
              The owner decides this under Import
            </a>
          ) : customerRequestId === null ? (
            <AccountActionForm
              id={id}
              action={getAccountActionPath(account.id, "lift-hold")}
              hidden={{ holdId: id }}
              summary="Lift this hold"
              effect={
                activeHolds.length > 1 ? "The other holds stay." : "Reminders can go out again."
              }
              label="Why is it lifted?"
              button="Lift the hold"
              form={form}
            />
          ) : (
            <a href={getCustomerRequestPath(customerRequestId)} className="link text-sm">
              Answer the request to lift it
            </a>
          )}
        </div>
      ))}
      {liftedHolds.length > 0 && (
        <details className="text-sm">
          <summary className="link py-1">Earlier holds</summary>
          {liftedHolds.map(({ id, kind, reason, placedAt, liftedAt }) => (
            <p key={id} className="pt-2">
              {HOLD_KIND_LABELS[kind]}: {wrapBidiIsolate(reason)}
              <span className="block text-muted">
                {formatLocalDate(placedAt, locale)} to {formatLocalDate(liftedAt, locale)}
              </span>
            </p>
          ))}
        </details>
      )}
      <a href={`${getAccountPath(account.id)}/hold`} className="link text-sm">
        Place a hold
      </a>
    </Section>
  );
}

const CHANNEL_LABELS = { email: "No reminder emails", call: "No calls" };

export function ContactStopsSection({
  overview,
  locale,
  form,
  customerNoun,
}: AccountSectionProps): ReactNode {
  const { account, contactStops, stoppedChannels } = overview;
  const hasOwnHold = account.holds.some(({ kind }) => kind === "stop_contact");
  const heldElsewhere = stoppedChannels.filter(
    (channel) => !hasOwnHold && !contactStops.some((stop) => stop.channel === channel),
  );
  if (contactStops.length + heldElsewhere.length === 0) return null;
  return (
    <Section title="Requests to stop contact">
      <p className="text-muted">Any plan or autopay goes on.</p>
      {contactStops.map(({ id, channel, address, requesterEmail, placedAt }) => (
        <div key={id}>
          <p className="font-semibold wrap-anywhere">
            {CHANNEL_LABELS[channel]}
            {address &&
              ` to ${channel === "call" ? formatPhone(address, locale.country) : address}`}
          </p>
          <p className="text-sm wrap-anywhere text-muted">
            Asked by {requesterEmail ?? "a caller"} · {formatLocalDate(placedAt, locale)}
          </p>
          <AccountActionForm
            id={id}
            action={getAccountActionPath(account.id, "resume-contact")}
            hidden={{ stopId: id }}
            summary="Lift this request"
            effect={`Do this only if the ${customerNoun} asks. It applies to every account with this address or number.`}
            label="Why is it lifted?"
            button="Lift the request"
            form={form}
          />
        </div>
      ))}
      {heldElsewhere.map((channel) => (
        <p key={channel}>
          {CHANNEL_LABELS[channel]}: another account with the same{" "}
          {channel === "call" ? "number" : "address"} has a hold to stop contact.
        </p>
      ))}
    </Section>
  );
}

export function CustomerRequestsSection({
  overview: { customerRequests },
  locale,
}: AccountSectionProps): ReactNode {
  if (customerRequests.length === 0) return null;
  return (
    <Section title="Requests">
      {customerRequests.map(({ id, kind, reference, outcome, createdAt }) => (
        <p key={id}>
          <a href={getCustomerRequestPath(id)} className="link">
            {CUSTOMER_REQUEST_KIND_LABELS[kind]} {reference}
          </a>
          <span className="block text-sm text-muted">
            {formatLocalDate(createdAt, locale)} ·{" "}
            {findCustomerRequestOutcome(kind, outcome)?.label ?? "Waiting"}
          </span>
        </p>
      ))}
    </Section>
  );
}
