"use client";

import type { ReactNode, SyntheticEvent } from "react";

/** When the `serviceId` select in `children` changes, sets `durationMinutes` to that service's length. */
export function ServiceLengthFields({
  minutesByServiceId,
  children,
}: {
  minutesByServiceId: Record<string, number>;
  children: ReactNode;
}): ReactNode {
  const updateLength = ({ target }: SyntheticEvent): void => {
    if (!(target instanceof HTMLSelectElement)) return;
    const input = target.form?.elements.namedItem("durationMinutes");
    if (input instanceof HTMLInputElement) input.value = String(minutesByServiceId[target.value]);
  };
  return (
    <div className="grid grid-cols-[1fr_6rem] items-end gap-3" onChange={updateLength}>
      {children}
    </div>
  );
}
