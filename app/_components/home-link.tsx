import type { ReactNode } from "react";

export function HomeLink({ children = "Go to the home page" }: { children?: string }): ReactNode {
  return (
    <a href="/" className="button">
      {children}
    </a>
  );
}
