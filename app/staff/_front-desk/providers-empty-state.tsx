import type { ReactNode } from "react";
import { EmptyState } from "@/app/_components/empty-state";
import type { Role } from "@/lib/platform/context/actor";

export function ProvidersEmptyState({ role }: { role: Role }): ReactNode {
  return (
    <EmptyState title="There are no providers yet">
      {role === "owner" ? (
        <a href="/staff/settings/providers" className="link">
          Add the people whom customers book
        </a>
      ) : (
        "The owner can add them in the settings."
      )}
    </EmptyState>
  );
}
