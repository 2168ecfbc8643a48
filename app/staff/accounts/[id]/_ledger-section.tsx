import type { ReactNode } from "react";
import { Badge } from "@/app/_components/badge";
import { MoneyTable } from "@/app/_components/billing/money-table";
import { Section } from "@/app/_components/section";
import { Pagination } from "@/app/_components/staff/list-controls";
import {
  canPostEntry,
  getAccountPath,
  getReceiptPath,
  isCounterPayment,
} from "@/lib/features/billing";
import type { UserActor } from "@/lib/platform/context/actor";
import { toLedgerRow } from "./_ledger-row";
import { RowLink } from "./_row-link";
import type { LedgerSectionProps } from "./_section-props";

export function LedgerSection({
  overview: { account, entries },
  locale,
  actor,
  query,
  canVoid,
}: LedgerSectionProps & { actor: UserActor }): ReactNode {
  const path = getAccountPath(account.id);
  const rows = entries.rows.map((entry) => {
    const { detail, ...fields } = toLedgerRow(entry, locale.currency);
    const row = {
      ...fields,
      detail: isCounterPayment(entry) ? (
        <>
          {detail} ·{" "}
          <RowLink href={getReceiptPath(entry.id)} label="Receipt" rowLabel={entry.description} />
        </>
      ) : (
        detail
      ),
    };
    if (entry.isVoided)
      return {
        ...row,
        label: (
          <>
            <s>
              <bdi>{row.label}</bdi>
            </s>{" "}
            <Badge>Voided</Badge>
          </>
        ),
      };
    if (!canVoid(entry)) return row;
    const href = `${path}/correct?entry=${entry.id}`;
    return {
      ...row,
      detail: (
        <>
          {row.detail} · <RowLink href={href} label="Void" rowLabel={entry.description} />
        </>
      ),
    };
  });
  return (
    <Section title="Ledger">
      {rows.length > 0 ? (
        <MoneyTable caption="Entries, latest first" rows={rows} />
      ) : (
        <p className="text-muted">Nothing has been charged yet.</p>
      )}
      <Pagination
        path={path}
        query={query}
        page={entries}
        name="ledgerPage"
        label="Pages of the ledger"
      />
      <p className="flex flex-wrap gap-x-5 gap-y-2 text-sm">
        {canPostEntry(actor, "credit") && (
          <a href={`${path}/post?kind=credit`} className="link">
            Give a credit
          </a>
        )}
        {account.allocation.creditMinor > 0 && (
          <a href={`${path}/post?kind=refund`} className="link">
            Record a refund
          </a>
        )}
        {canPostEntry(actor, "write_off") && account.balanceMinor > 0 && (
          <a href={`${path}/post?kind=write_off`} className="link">
            Write off
          </a>
        )}
      </p>
    </Section>
  );
}
