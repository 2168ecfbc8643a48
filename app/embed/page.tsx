import { ServiceList } from "@/app/_components/booking/service-list";
import { EmptyState } from "@/app/_components/empty-state";
import { notFoundScreen } from "@/app/_components/http-error-screens";
import { definePage } from "@/app/_server/define-page";
import { listBookableServices } from "@/lib/features/booking";

export default definePage(
  { access: "public", isEmbedded: true },
  async ({ app, context, business }) => {
    if (!app.hasLocalBooking) return notFoundScreen;
    const services = await listBookableServices(context);
    return {
      title: "Book an appointment",
      width: "wide",
      content:
        services.length > 0 ? (
          <ServiceList services={services} currency={business.currency} basePath="/embed" />
        ) : (
          <EmptyState title="Online booking isn't open yet">
            Please get in touch with us to book.
          </EmptyState>
        ),
    };
  },
);
