import { BusinessDetails } from "@/app/_components/business-details";
import { HomeLink } from "@/app/_components/home-link";
import type { ToolViews } from "@/app/_components/result/tool-views";
import {
  AppointmentListOutput,
  AppointmentOutput,
  AvailabilityOutput,
  listBookableServices,
  ServiceSearchOutput,
} from "@/lib/features/booking";
import { AppointmentList } from "./appointment-list";
import { renderAppointmentScreen } from "./appointment-screen";
import { renderAvailabilityScreen } from "./availability-screen";
import {
  renderBookingConfirmationScreen,
  renderCancellationConfirmationScreen,
  renderRescheduleConfirmationScreen,
} from "./confirmation-screens";
import { renderIntakeScreen } from "./intake-screen";
import { ServiceList } from "./service-list";
import { renderSlotPickerScreen } from "./slot-picker-screen";

const receiptViews: ToolViews = {
  completed: ({ data }, renderContext) =>
    renderAppointmentScreen(renderContext, AppointmentOutput.parse(data).appointment.reference),
};

const slotPickerViews: ToolViews = {
  needs_input: renderSlotPickerScreen,
  needs_selection: renderSlotPickerScreen,
};

export const bookingViews = new Map<string, ToolViews>([
  [
    "book",
    {
      ...slotPickerViews,
      ...receiptViews,
      needs_input: async (reply, renderContext) =>
        (await renderIntakeScreen(reply, renderContext)) ??
        renderSlotPickerScreen(reply, renderContext),
      needs_confirmation: renderBookingConfirmationScreen,
    },
  ],
  [
    "reschedule",
    { ...slotPickerViews, ...receiptViews, needs_confirmation: renderRescheduleConfirmationScreen },
  ],
  [
    "cancel_appointment",
    { ...receiptViews, needs_confirmation: renderCancellationConfirmationScreen },
  ],
  [
    "availability",
    {
      completed: ({ data, message }) =>
        renderAvailabilityScreen(AvailabilityOutput.parse(data), message),
    },
  ],
  [
    "my_appointments",
    {
      completed: ({ data, message }, { business, context }) => ({
        title: "My appointments",
        lead: message,
        content: (
          <>
            <AppointmentList
              appointments={AppointmentListOutput.parse(data).appointments}
              timeZone={business.timeZone}
              now={context.now}
            />
            <HomeLink>Book an appointment</HomeLink>
          </>
        ),
      }),
    },
  ],
  [
    "search_services",
    {
      async completed({ data, message }, { context, business }) {
        const serviceIds = ServiceSearchOutput.parse(data).services.map(({ id }) => id);
        const services = (await listBookableServices(context)).filter(({ id }) =>
          serviceIds.includes(id),
        );
        const content = (
          <>
            <ServiceList services={services} currency={business.currency} />
            <HomeLink>See all services</HomeLink>
          </>
        );
        return { title: "Services", lead: message, content, width: "wide" };
      },
    },
  ],
  [
    "business_info",
    {
      completed: (_reply, { business }) => ({
        title: business.name,
        content: <BusinessDetails business={business} />,
        width: "wide",
      }),
    },
  ],
]);
