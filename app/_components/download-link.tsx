import type { ReactNode } from "react";

/** Has no `download` attribute, so an error response is displayed instead of saved. */
export function DownloadLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <a href={href} className="link inline-block py-1 text-sm print:hidden">
      {children}
    </a>
  );
}
