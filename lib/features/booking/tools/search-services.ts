import { z } from "zod";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { defineReadTool } from "@/lib/runtime/tools/define-tool";
import { defineTextField } from "@/lib/runtime/tools/field-schemas";
import { formatMoney } from "@/lib/shared/money/money";
import { formatDuration } from "@/lib/shared/time/format-time";
import { listBookableServices, searchServices } from "../resources/bookable-services";

const ServiceView = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  length: z.string(),
  /** Absent if the service has `isPriceHidden`. */
  price: z.string().optional(),
  existingPatientsOnly: z.literal(true).optional(),
  providers: z.array(z.string()),
});
type ServiceView = z.infer<typeof ServiceView>;

export const ServiceSearchOutput = z.object({ services: z.array(ServiceView) });

export const searchServicesTool = defineReadTool({
  id: "search_services",
  title: "Find a service",
  description: "Search the services on offer, with their length, price and providers.",
  input: z.strictObject({
    q: defineTextField("Search", 200, "Words to look for. Empty lists every service."),
  }),
  spoken: {
    shorten: (data) => ({
      services: ServiceSearchOutput.parse(data)
        .services.slice(0, 12)
        .map(({ name, length, price, existingPatientsOnly }) => ({
          name,
          length,
          price,
          existing_patients_only: existingPatientsOnly,
        })),
    }),
  },
  async run({ q }, context) {
    const { currency } = await getSettings(context);
    const services = searchServices(await listBookableServices(context), q).map(
      (service): ServiceView => ({
        id: service.id,
        name: service.name,
        description: service.description,
        length: formatDuration(service.durationMinutes),
        price: service.isPriceHidden ? undefined : formatMoney(service.priceMinor, currency),
        existingPatientsOnly: service.audience === "existing_patients" || undefined,
        providers: service.providers.map(({ name }) => name),
      }),
    );
    const message = services.length === 0 ? "No service matches that." : undefined;
    return { ok: true, data: { services }, message };
  },
});
