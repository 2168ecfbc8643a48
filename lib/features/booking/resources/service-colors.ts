import { ServiceColor } from "@/lib/platform/db/generated/enums";

export type { ServiceColor };

export const SERVICE_COLORS = Object.values(ServiceColor);

/** The first color that the fewest active `services` have. */
export function pickServiceColor(
  services: { color: ServiceColor; archivedAt: Date | null }[],
): ServiceColor {
  const countUses = (color: ServiceColor): number =>
    services.filter((service) => service.color === color && !service.archivedAt).length;
  return SERVICE_COLORS.reduce((best, color) =>
    countUses(color) < countUses(best) ? color : best,
  );
}
