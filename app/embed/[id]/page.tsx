import { redirect } from "next/navigation";
import { renderServiceCalendarScreen } from "@/app/_components/booking/service-calendar-screen";
import { notFoundScreen } from "@/app/_components/http-error-screens";
import { definePage } from "@/app/_server/define-page";
import { listBookableServices } from "@/lib/features/booking";

export default definePage({ access: "public", isEmbedded: true }, async (call) => {
  if (!call.app.hasLocalBooking) return notFoundScreen;
  const service = (await listBookableServices(call.context)).find(
    ({ id }) => id === call.params.id,
  );
  // A site's snippet can outlive the service that it names.
  if (!service) redirect("/embed");
  return renderServiceCalendarScreen(call, service, { isEmbedded: true });
});
