import type { ReactNode } from "react";
import { Icon } from "./icon";

export interface LinkCard {
  href: string;
  title: string;
  description: string;
  footnote?: string;
}

export function LinkCardList({ cards }: { cards: LinkCard[] }): ReactNode {
  return (
    <ul className="grid gap-4 sm:grid-cols-2">
      {cards.map(({ href, title, description, footnote }) => (
        <li key={href}>
          <a
            href={href}
            className="card group flex h-full flex-col gap-2 transition-colors hover:border-accent"
          >
            <span className="flex items-center justify-between gap-3 text-lg font-semibold tracking-tight">
              {title}
              <Icon name="right" className="size-5 text-muted group-hover:text-accent" />
            </span>
            <span className="flex-1 text-muted">{description}</span>
            {footnote && <span className="pt-1 text-sm font-medium text-accent">{footnote}</span>}
          </a>
        </li>
      ))}
    </ul>
  );
}
