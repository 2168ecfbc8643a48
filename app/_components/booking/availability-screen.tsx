import type { z } from "zod";
import { HomeLink } from "@/app/_components/home-link";
import { InvokeForm } from "@/app/_components/post-form";
import type { Screen } from "@/app/_components/screen";
import type { AvailabilityOutput } from "@/lib/features/booking";
import { formatDateWithoutYear } from "@/lib/shared/time/format-time";

/** Renders the output of `availability`. Each slot's button invokes `book`. */
export function renderAvailabilityScreen(
  { date, slots }: z.infer<typeof AvailabilityOutput>,
  message?: string,
): Screen {
  const slotPerService = new Map(slots.map((slot) => [slot.serviceId, slot])).values();
  return {
    title: `Free times on ${formatDateWithoutYear(date)}`,
    lead: message,
    content:
      slots.length === 0 ? (
        <HomeLink>Book another day</HomeLink>
      ) : (
        Array.from(slotPerService, ({ serviceId, service, providerId }) => (
          <InvokeForm
            key={serviceId}
            tool="book"
            known={{ date, service: serviceId, provider: providerId ?? undefined }}
            className="card space-y-4"
          >
            <h2>{service}</h2>
            <div className="tiles">
              {slots
                .filter((slot) => slot.serviceId === serviceId)
                .map(({ startsAt, time, label }) => (
                  <button
                    key={startsAt}
                    name="arguments.time"
                    value={time}
                    className="choice justify-center px-1"
                  >
                    {label}
                  </button>
                ))}
            </div>
          </InvokeForm>
        ))
      ),
  };
}
