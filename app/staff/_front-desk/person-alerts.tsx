import type { ReactNode } from "react";
import { Notice } from "@/app/_components/notice";
import type { Person } from "@/lib/features/people";

/** Shows the `staffAlert` of each of `people`. It is omitted from print, which customers may receive. */
export function PersonAlerts({ people }: { people: Person[] }): ReactNode {
  const peopleWithAlerts = people.filter(({ staffAlert }) => staffAlert);
  if (peopleWithAlerts.length === 0) return null;
  return (
    <div className="print:hidden">
      <Notice tone="caution">
        {peopleWithAlerts.map(({ id, name, staffAlert }) => (
          <p key={id} className="whitespace-pre-line">
            Alert for <bdi>{name}</bdi>: <bdi className="font-semibold">{staffAlert}</bdi>
          </p>
        ))}
      </Notice>
    </div>
  );
}
