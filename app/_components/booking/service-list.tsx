import type { ReactNode } from "react";
import { LinkCardList } from "@/app/_components/link-card";
import type { BookableService } from "@/lib/features/booking";
import { formatMoney } from "@/lib/shared/money/money";
import { formatDuration } from "@/lib/shared/time/format-time";

/** Omits a hidden price, and appends a restricted `audience`. */
export function formatDurationAndPrice(service: BookableService, currency: string): string {
  return [
    formatDuration(service.durationMinutes),
    !service.isPriceHidden && formatMoney(service.priceMinor, currency),
    service.audience === "existing_patients" && "Existing patients only",
  ]
    .filter(Boolean)
    .join(" · ");
}

export function ServiceList({
  services,
  currency,
  basePath = "/services",
}: {
  services: BookableService[];
  currency: string;
  basePath?: string;
}): ReactNode {
  const cards = services.map((service) => ({
    href: `${basePath}/${service.id}`,
    title: service.name,
    description: service.description,
    footnote: formatDurationAndPrice(service, currency),
  }));
  return <LinkCardList cards={cards} />;
}
