import { redirect } from "next/navigation";
import { AppointmentList } from "@/app/_components/booking/appointment-list";
import { renderPendingLinkNotice } from "@/app/_components/booking/pending-link-notice";
import { renderOpenCasesNotice } from "@/app/_components/cases/open-cases-notice";
import { DownloadLink } from "@/app/_components/download-link";
import { EmptyState } from "@/app/_components/empty-state";
import { HomeLink } from "@/app/_components/home-link";
import { definePage } from "@/app/_server/define-page";
import { listCustomerAppointments } from "@/lib/features/booking";

export default definePage({ access: "customer" }, async (call) => {
  if (!call.app.hasLocalBooking) redirect("/tools/my_appointments");
  const { context } = call;
  const { timeZone } = call.business;
  const { upcoming, past } = await listCustomerAppointments(context);
  const book = <HomeLink>Book an appointment</HomeLink>;
  return {
    title: "My appointments",
    notice: (
      <>
        {await renderOpenCasesNotice(call)}
        {await renderPendingLinkNotice(call)}
      </>
    ),
    content: (
      <>
        {upcoming.length > 0 ? (
          <>
            <AppointmentList appointments={upcoming} timeZone={timeZone} now={call.context.now} />
            <div className="actions">{book}</div>
          </>
        ) : (
          <EmptyState title="You have no upcoming appointments">{book}</EmptyState>
        )}
        {past.length > 0 && (
          <section className="space-y-3 pt-4">
            <h2>Past and canceled</h2>
            <AppointmentList appointments={past} timeZone={timeZone} now={call.context.now} />
          </section>
        )}
        <DownloadLink href="/api/my-data">Download a copy of my data</DownloadLink>
      </>
    ),
  };
});
