import type { ReactNode } from "react";
import { Badge } from "@/app/_components/badge";

interface Props {
  title: string;
  url: string;
  /** The environment variable that holds the secret. Its value is never rendered. */
  setting: string;
  isSet: boolean;
}

export function EndpointRow({ title, url, setting, isSet }: Props): ReactNode {
  return (
    <li className="row md:grid-cols-[1fr_7rem]">
      <div className="min-w-0">
        <p className="font-semibold">{title}</p>
        <code className="block text-sm break-all select-all">{url}</code>
        <code className="block text-sm break-all text-muted select-all">{setting}</code>
      </div>
      <span className="md:text-right">
        <Badge tone={isSet ? "accent" : "caution"}>{isSet ? "Secret set" : "No secret"}</Badge>
      </span>
    </li>
  );
}
