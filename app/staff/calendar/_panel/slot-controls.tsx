import type { ReactNode } from "react";
import { Field } from "@/app/_components/field";
import { MIN_DURATION_MINUTES } from "@/app/api/staff/appointments/_appointment-form";
import type { AvailableSlot, BookableService } from "@/lib/features/booking";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { formatDateWithoutYear } from "@/lib/shared/time/format-time";
import { DAY_MINUTES } from "@/lib/shared/time/units";
import { PanelLink } from "./panel-link";

const VISIBLE_DAY_COUNT = 2;

/** Returns `providerId` if that provider offers `service`, and otherwise null, which means any provider. */
export function resolveProviderId(
  service: BookableService,
  providerId: string | undefined,
): string | null {
  return service.providers.find(({ id }) => id === providerId)?.id ?? null;
}

interface SlotFieldsProps {
  service: BookableService;
  values: NodeJS.Dict<string>;
  /** The length that a blank `minutes` means. */
  defaultMinutes: number;
}

export function SlotFields({ service, values, defaultMinutes }: SlotFieldsProps): ReactNode {
  const providers = service.providers.map(({ id, name }) => ({ value: id, label: name }));
  return (
    <>
      <div className="grid grid-cols-[1fr_6rem] gap-3">
        <Field
          name="providerId"
          label="With"
          options={[{ value: "", label: "Any provider" }, ...providers]}
          defaultValue={values.providerId}
        />
        <Field
          name="minutes"
          label="Minutes"
          type="number"
          min={MIN_DURATION_MINUTES}
          max={DAY_MINUTES}
          placeholder={String(defaultMinutes)}
          defaultValue={values.minutes}
        />
      </div>
      <div className="grid grid-cols-2 gap-3">
        <Field
          name="day"
          label="Date"
          type="date"
          min="1971-01-01"
          max="2999-12-31"
          required
          defaultValue={values.day}
        />
        <Field name="time" label="Time" type="time" defaultValue={values.time} />
      </div>
    </>
  );
}

interface SlotListProps {
  slots: AvailableSlot[];
  /** `instantText` is the slot's start as an ISO instant. */
  buildPath: (instantText: string, providerId: string) => string;
}

/** Lists the first days of `slots`, grouped by provider. */
export function SlotList({ slots, buildPath }: SlotListProps): ReactNode {
  const service = slots[0]?.service;
  if (!service)
    return (
      <p className="text-muted">
        No opening within a year. Try another provider or a shorter length.
      </p>
    );
  const days = [...Map.groupBy(slots, ({ date }) => date)].slice(0, VISIBLE_DAY_COUNT);
  return (
    <section className="space-y-3 border-t border-line pt-4">
      <h3 className="font-semibold">Openings for {wrapBidiIsolate(service.name)}</h3>
      {days.flatMap(([date, daySlots]) =>
        service.providers.map(({ id, name }) => {
          const providerSlots = daySlots.filter(({ providerIds }) => providerIds.includes(id));
          const label = `${formatDateWithoutYear(date)}, ${wrapBidiIsolate(name)}`;
          return (
            providerSlots.length > 0 && (
              <div key={date + id} role="group" aria-label={label} className="space-y-1.5">
                <p className="text-muted">{label}</p>
                <div className="grid grid-cols-4 gap-1.5">
                  {providerSlots.map((slot) => (
                    <PanelLink
                      key={slot.startsAt}
                      href={buildPath(new Date(slot.startsAt).toISOString(), id)}
                      className="rounded-md border border-line py-1.5 text-center text-xs font-medium tabular-nums hover:border-accent hover:bg-accent-soft"
                    >
                      {slot.label}
                    </PanelLink>
                  ))}
                </div>
              </div>
            )
          );
        }),
      )}
    </section>
  );
}
