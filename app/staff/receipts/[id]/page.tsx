import { MoneyTable } from "@/app/_components/billing/money-table";
import { notFoundScreen } from "@/app/_components/http-error-screens";
import { Notice } from "@/app/_components/notice";
import { PrintButton } from "@/app/_components/print-button";
import { SummaryList } from "@/app/_components/summary-list";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { FrontDeskForm } from "@/app/staff/_front-desk/front-desk-form";
import { getStaffAppointmentPath } from "@/app/staff/_front-desk/paths";
import { describeReceipt, getAccountPath, loadReceipt } from "@/lib/features/billing";

export default defineStaffPage(
  { access: "staff" },
  async ({ app, context, business, params, query }) => {
    const receipt = await loadReceipt(context, params.id ?? "");
    if (!receipt) return notFoundScreen;
    const { id, account, appointment } = receipt;
    const billingUrl = `${(await app.mailer.addresses()).portalUrl}/billing`;
    const { title, warnings, facts, sections, closing } = describeReceipt(receipt, billingUrl);
    const accountPath = getAccountPath(account.id);
    return {
      title,
      back: appointment
        ? { href: getStaffAppointmentPath(appointment.reference), label: "Appointment" }
        : { href: accountPath, label: "Account" },
      notice: query.done === "emailed" && account.email && (
        <div className="print:hidden">
          <Notice>
            <p>The receipt is being emailed to {account.email}.</p>
          </Notice>
        </div>
      ),
      content: (
        <>
          <div className="actions print:hidden">
            <PrintButton />
            {account.email ? (
              <FrontDeskForm action={`receipts/${id}/email`} className="min-w-0">
                <button className="button-plain w-full">Email to {account.email}</button>
              </FrontDeskForm>
            ) : (
              <a href={`${accountPath}/edit`} className="link text-center">
                Add an email address to send it
              </a>
            )}
            <a href={accountPath} className="link text-center">
              Open the account
            </a>
          </div>
          <article className="card space-y-6 print:space-y-4 print:border-0 print:p-0 print:text-sm print:shadow-none">
            <p className="whitespace-pre-line">
              <bdi className="block text-lg font-semibold">{business.name}</bdi>
              {[business.address, business.phone].filter(Boolean).join("\n")}
            </p>
            {warnings.length > 0 && (
              <Notice tone="caution">
                {warnings.map((warning, index) => (
                  <p key={index}>{warning}</p>
                ))}
              </Notice>
            )}
            <SummaryList facts={facts.map(([label, value]) => ({ label, value }))} />
            {sections.map(({ title: caption, rows, total }, index) => (
              <section key={index} className="break-inside-avoid">
                <h2>{caption}</h2>
                <MoneyTable caption={caption} rows={rows} total={total} />
              </section>
            ))}
            <p className="text-sm">{closing}</p>
          </article>
        </>
      ),
    };
  },
);
