import type { ReactNode } from "react";

export function Section({
  id,
  title,
  children,
}: {
  id?: string;
  title: string;
  children: ReactNode;
}): ReactNode {
  return (
    <section id={id} className="card space-y-4">
      <h2>{title}</h2>
      {children}
    </section>
  );
}
