import type { ReactNode } from "react";
import { Section } from "@/app/_components/section";
import { Pagination } from "@/app/_components/staff/list-controls";
import { getAccountPath, listOverdueAmounts, type AccountOverview } from "@/lib/features/billing";
import { formatMoney } from "@/lib/shared/money/money";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";
import { formatShortDate } from "@/lib/shared/time/format-time";
import { RowLink } from "./_row-link";
import type { AccountSectionProps, LedgerSectionProps } from "./_section-props";

type ChargeRow = AccountOverview["charges"]["rows"][number];

const AMOUNT_COLUMNS: { label: string; getAmountMinor: (charge: ChargeRow) => number }[] = [
  { label: "Charge", getAmountMinor: (charge) => charge.amountMinor },
  { label: "Insurance paid", getAmountMinor: (charge) => charge.insurancePaidMinor },
  { label: "Insurance expected", getAmountMinor: (charge) => charge.insurancePendingMinor },
  {
    label: "Paid or credited",
    getAmountMinor: (charge) => charge.paidMinor + charge.adjustedMinor,
  },
];

/** One line for each part of the customer's open share. */
function OpenAmounts({
  charge,
  locale: { currency, today },
}: Pick<AccountSectionProps, "locale"> & { charge: ChargeRow }): ReactNode {
  const parts = [
    ...charge.amountsDue.map(({ dueDate, amountMinor }) => {
      const isOverdue = listOverdueAmounts([{ dueDate, amountMinor }], today).length > 0;
      const prefix = isOverdue ? "Overdue since" : "Due";
      const label = dueDate ? `${prefix} ${formatShortDate(dueDate)}` : "No due date";
      return { label, amountMinor, isOverdue };
    }),
    { label: "On the plan", amountMinor: charge.planMinor, isOverdue: false },
    { label: "Disputed", amountMinor: charge.disputedMinor, isOverdue: false },
  ].filter(({ amountMinor }) => amountMinor > 0);
  return parts.map(({ label, amountMinor, isOverdue }) => (
    <span key={label} className={`block text-sm ${isOverdue ? "text-danger" : "text-muted"}`}>
      {label}
      {parts.length > 1 && `: ${formatMoney(amountMinor, currency)}`}
    </span>
  ));
}

export function ChargesSection({
  overview,
  locale,
  query,
  canVoid,
  customerNoun,
}: LedgerSectionProps): ReactNode {
  const { account, charges, chargeDetails } = overview;
  const path = getAccountPath(account.id);
  if (account.allocation.chargeCount === 0) return null;
  const amountClass = "hidden py-2.5 pl-4 text-right align-top tabular-nums lg:table-cell";
  return (
    <Section id="charges" title="Charges">
      <table className="w-full">
        <caption className="sr-only">Charges, open ones first</caption>
        <thead className="text-sm text-muted">
          <tr className="*:font-medium">
            <th scope="col" className="py-2.5 text-left align-top">
              Service
            </th>
            {AMOUNT_COLUMNS.map(({ label }) => (
              <th key={label} scope="col" className={amountClass}>
                {label}
              </th>
            ))}
            <th scope="col" className="py-2.5 pl-4 text-right align-top">
              {formatKeyAsLabel(customerNoun)} owes
            </th>
          </tr>
        </thead>
        <tbody>
          {charges.rows.map((charge) => {
            const { id, description, serviceDate } = charge;
            const details = chargeDetails.get(id);
            const amounts = AMOUNT_COLUMNS.map(({ label, getAmountMinor }) => ({
              label,
              text:
                getAmountMinor(charge) > 0 && formatMoney(getAmountMinor(charge), locale.currency),
            }));
            const renderLink = (label: string, subpath: string): ReactNode => (
              <RowLink href={`${path}/${subpath}=${id}`} label={label} rowLabel={description} />
            );
            return (
              <tr key={id} className="border-t border-line">
                <th scope="row" className="py-2.5 text-left font-normal">
                  <bdi className="font-medium">{description}</bdi>
                  <span className="block text-sm text-muted">
                    {formatShortDate(serviceDate)}
                    {details?.personName && (
                      <>
                        {" "}
                        · <bdi>{details.personName}</bdi>
                      </>
                    )}
                  </span>
                  {amounts.map(
                    ({ label, text }) =>
                      text && (
                        <span key={label} className="block text-sm text-muted lg:hidden">
                          {label}: {text}
                        </span>
                      ),
                  )}
                  {details && (
                    <span className="flex flex-wrap gap-x-4 *:py-0.5">
                      {charge.type === "charge" &&
                        renderLink("Post insurance", "insurance?chargeId")}
                      {renderLink("Edit", "charge?chargeId")}
                      {canVoid(details.entry) && renderLink("Void", "correct?entry")}
                    </span>
                  )}
                </th>
                {amounts.map(({ label, text }) => (
                  <td key={label} className={`${amountClass} whitespace-nowrap`}>
                    {text}
                  </td>
                ))}
                <td className="py-2.5 pl-4 text-right align-top tabular-nums">
                  <span className="font-semibold whitespace-nowrap">
                    {formatMoney(charge.openMinor, locale.currency)}
                  </span>
                  <OpenAmounts charge={charge} locale={locale} />
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      <Pagination
        path={path}
        query={query}
        page={charges}
        name="chargePage"
        label="Pages of charges"
      />
    </Section>
  );
}
