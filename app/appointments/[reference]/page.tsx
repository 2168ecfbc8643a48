import { redirect } from "next/navigation";
import { renderAppointmentScreen } from "@/app/_components/booking/appointment-screen";
import { getConfirmBirthDatePath } from "@/app/_components/booking/pending-link-notice";
import { notFoundScreen } from "@/app/_components/http-error-screens";
import { definePage } from "@/app/_server/define-page";
import { findAppointment, getAppointmentPath } from "@/lib/features/booking";
import { hasPendingLink } from "@/lib/features/people";

export default definePage({ access: "customer" }, async (call) => {
  if (!call.app.hasLocalBooking) return notFoundScreen;
  const reference = call.params.reference ?? "";
  // A confirmation email links here, possibly before the login is linked to the person.
  const isMissing = !(await findAppointment(call.context, reference));
  if (isMissing && (await hasPendingLink(call.context)))
    redirect(getConfirmBirthDatePath(getAppointmentPath(reference)));
  return renderAppointmentScreen(call, reference);
});
