import { listServices } from "@/lib/features/booking";
import { formatMoney } from "@/lib/shared/money/money";
import { formatDuration } from "@/lib/shared/time/format-time";
import { defineSettingsPage } from "../_define-settings-page";
import { joinNames, ResourceList } from "../_resource-components";
import { AUDIENCE_LABELS } from "./_audience-labels";

export default defineSettingsPage(async ({ context, business }) => {
  const rows = (await listServices(context)).map((service) => ({
    ...service,
    summary: [
      formatDuration(service.durationMinutes),
      formatMoney(service.priceMinor, business.currency),
      service.isPriceHidden && "Price hidden",
      service.audience !== "everyone" && AUDIENCE_LABELS[service.audience],
      joinNames(service.providers),
      joinNames(service.rooms),
    ]
      .filter(Boolean)
      .join(" · "),
    warning: service.providers.length === 0 && "No provider",
  }));
  return {
    title: "Services",
    lead: "Customers can book a service once somebody provides it.",
    content: <ResourceList kind="service" rows={rows} />,
  };
});
