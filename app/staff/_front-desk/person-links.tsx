import type { ReactNode } from "react";
import type { Person } from "@/lib/features/people";
import { getPersonPath } from "./paths";

export function PersonLinks({ people }: { people: Person[] }): ReactNode {
  return people.map(({ id, name }) => (
    <span key={id} className="block">
      <a href={getPersonPath(id)} className="link">
        <bdi>{name}</bdi>
      </a>
    </span>
  ));
}
