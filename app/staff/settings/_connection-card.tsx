import type { ReactNode } from "react";
import {
  getConnectionReadOnlyReason,
  type ConnectionName,
} from "@/lib/platform/settings/connections";

/** Renders `children`, or the reason reason the connection is read-only. */
export function ConnectionCard({
  name,
  children,
}: {
  name: ConnectionName;
  children: ReactNode;
}): ReactNode {
  const reason = getConnectionReadOnlyReason(name);
  return <div className="card space-y-5">{reason ? <p>{reason}</p> : children}</div>;
}
