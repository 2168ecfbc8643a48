import { Statement } from "@/app/_components/billing/statement";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { loadStatement } from "../../_load-statement";
import { withAccount } from "../_account-page";

export default defineStaffPage(
  { access: "staff" },
  withAccount(async (account, page) => ({
    title: "Statement",
    lead: (
      <span className="print:hidden">
        Print it from your browser. Only the statement goes on the page.
      </span>
    ),
    content: <Statement {...await loadStatement(page, account, Number(page.query.page))} />,
  })),
);
