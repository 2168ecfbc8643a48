import type { ReactNode } from "react";
import { z } from "zod";
import { Icon } from "@/app/_components/icon";
import { ANY_PROVIDER } from "@/lib/features/booking";
import { formatDateWithoutYear } from "@/lib/shared/time/format-time";

export const YearMonth = z.string().regex(/^\d{4}-(0[1-9]|1[0-2])$/);

interface ChipGroupProps {
  label: string;
  fieldName: string;
  options: { id: string; name: string }[];
  selectedId: string | undefined;
}

/** Each option is a button that submits the parent form with its `id` as `fieldName`. */
export function ChipGroup({ label, fieldName, options, selectedId }: ChipGroupProps): ReactNode {
  return (
    <div role="group" aria-label={label} className="flex flex-wrap gap-2">
      {options.map(({ id, name }) => (
        <button
          key={id}
          name={fieldName}
          value={id}
          aria-pressed={id === selectedId}
          className="chip"
        >
          {name}
        </button>
      ))}
    </div>
  );
}

export function ProviderFilter({
  fieldName,
  providers,
  providerId,
}: {
  fieldName: string;
  providers: ChipGroupProps["options"];
  providerId: string | null;
}): ReactNode {
  return (
    <ChipGroup
      label="Provider"
      fieldName={fieldName}
      options={[{ id: ANY_PROVIDER, name: "Any provider" }, ...providers]}
      selectedId={providerId ?? ANY_PROVIDER}
    />
  );
}

interface SlotPickerProps {
  calendar: ReactNode;
  selectedDate: string | undefined;
  timeZoneName: string;
  hasAvailableDates: boolean;
  /** The slots of `selectedDate`. */
  children: ReactNode;
}

/** The month calendar, beside the slots of `selectedDate` or above them on a phone. */
export function SlotPicker({
  calendar,
  selectedDate,
  timeZoneName,
  hasAvailableDates,
  children,
}: SlotPickerProps): ReactNode {
  return (
    <div className="card grid gap-6 max-sm:px-4 md:grid-cols-[6fr_5fr] md:gap-8">
      {calendar}
      <section
        id="times"
        className="scroll-mt-[45dvh] space-y-4 border-t border-line pt-5 md:border-t-0 md:border-l md:pt-2 md:pl-8"
      >
        <div className="space-y-1">
          <h2>{selectedDate ? formatDateWithoutYear(selectedDate) : "Times"}</h2>
          <p className="flex items-center gap-1.5 text-sm text-muted">
            <Icon name="globe" className="size-4" />
            {timeZoneName}
          </p>
        </div>
        {selectedDate ? (
          children
        ) : (
          <p className="text-muted">
            {hasAvailableDates
              ? "Choose a highlighted day to see its free times."
              : "There is no free time in this month. Try another month or provider, or call us."}
          </p>
        )}
      </section>
    </div>
  );
}
