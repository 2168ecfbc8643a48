import type { StatementProps } from "@/app/_components/billing/statement";
import type { PageContext } from "@/app/_server/define-page";
import {
  createBillLinkPath,
  getStatementLines,
  loadBill,
  type AccountRecord,
} from "@/lib/features/billing";
import { findPerson } from "@/lib/features/people";

export async function loadStatement(
  { app, context, business }: Pick<PageContext<"staff">, "app" | "context" | "business">,
  account: AccountRecord,
  chargePage = 1,
): Promise<StatementProps> {
  const [bill, holder, { portalUrl }] = await Promise.all([
    loadBill(context, { account, business }, chargePage),
    account.holderId === null ? null : findPerson(context, account.holderId),
    app.mailer.addresses(),
  ]);
  return {
    ...{ account, business, bill },
    addressLines: holder?.street
      ? [
          holder.street,
          [holder.city && `${holder.city},`, holder.state, holder.zip].filter(Boolean).join(" "),
        ]
      : [],
    summary: await getStatementLines(context, account, bill.today, business.currency),
    billingUrl: `${portalUrl}/billing`,
    billLinkUrl: portalUrl + createBillLinkPath(app.secret, account, "statement", context.now),
  };
}
