import { PostForm } from "@/app/_components/post-form";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { AccountDetailsFields } from "@/app/staff/accounts/_account-details-fields";
import { getAccountActionPath, withAccount } from "../_account-page";

export default defineStaffPage(
  { access: "staff" },
  withAccount((account, { business, form }) => ({
    title: "Edit details",
    lead: `These decide who can verify for the account, and where its email goes. A new phone number ends any consent to automated calls.${account.holderId ? " The account holder's own record changes with them." : ""}`,
    content: (
      <PostForm
        action={getAccountActionPath(account.id, "details")}
        hidden={{ version: account.version }}
        className="card space-y-4"
      >
        <AccountDetailsFields account={account} business={business} form={form} />
        <button className="button">Save details</button>
      </PostForm>
    ),
  })),
);
