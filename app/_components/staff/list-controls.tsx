import type { ReactNode } from "react";
import type { Page } from "@/lib/platform/db/pagination";

type QueryParams = NodeJS.Dict<string>;

/** Merges `changes` into `query` and resets `page`. */
export function withFilters(path: string, query: QueryParams, changes: QueryParams): string {
  const entries = Object.entries<string | undefined>({
    ...query,
    page: undefined,
    form: undefined,
    ...changes,
  });
  const search = new URLSearchParams(
    entries.filter((entry): entry is [string, string] => Boolean(entry[1])),
  );
  return search.size > 0 ? `${path}?${search.toString()}` : path;
}

export interface Tab {
  label: string;
  href: string;
  isCurrent: boolean;
  count?: number;
}

export function Tabs({ label, tabs }: { label: string; tabs: Tab[] }): ReactNode {
  return (
    <nav aria-label={label} className="strip gap-2">
      {tabs.map((tab) => (
        <a
          key={tab.label}
          href={tab.href}
          aria-current={tab.isCurrent ? "true" : undefined}
          className="inline-flex min-h-9 max-w-64 items-center gap-2 rounded-full border border-line bg-white px-3.5 text-sm font-medium hover:border-accent aria-[current]:border-accent aria-[current]:bg-accent aria-[current]:text-white"
        >
          <span className="truncate">{tab.label}</span>
          {tab.count !== undefined && (
            <span className="tabular-nums">{tab.count.toLocaleString("en-US")}</span>
          )}
        </a>
      ))}
    </nav>
  );
}

/** Submits `q` together with the other filters in `query`. */
export function SearchBox({ label, query }: { label: string; query: QueryParams }): ReactNode {
  const filters = Object.entries(query).filter(([name]) => !["q", "page", "form"].includes(name));
  return (
    <form role="search" className="flex gap-2">
      {filters.map(([name, value]) => (
        <input key={name} type="hidden" name={name} value={value} />
      ))}
      <input
        type="search"
        name="q"
        aria-label={label}
        placeholder={label}
        defaultValue={query.q}
        maxLength={200}
        className="input"
      />
      <button className="button-plain whitespace-nowrap">Search</button>
    </form>
  );
}

export function Pagination({
  path,
  query,
  page,
  name = "page",
  label: navigationLabel = "Pages",
}: {
  path: string;
  query: QueryParams;
  page: Page<unknown>;
  /** The query parameter and the accessible name, for a page that has several lists. */
  name?: string;
  label?: string;
}): ReactNode {
  if (page.page === 1 && page.nextPage === null) return null;
  const renderLink = (pageNumber: number, label: string): ReactNode => (
    <a href={withFilters(path, query, { [name]: String(pageNumber) })} className="button-plain">
      {label}
    </a>
  );
  return (
    <nav aria-label={navigationLabel} className="flex items-center gap-4">
      {page.page > 1 && renderLink(page.page - 1, "Previous")}
      <span className="text-muted">Page {page.page}</span>
      {page.nextPage !== null && renderLink(page.nextPage, "Next")}
    </nav>
  );
}
