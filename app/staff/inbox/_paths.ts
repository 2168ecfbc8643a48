import { withFilters } from "@/app/_components/staff/list-controls";
import type { InboxFilter } from "@/lib/features/inbox";

export const INBOX_PATH = "/staff/inbox";

/** Adds `filter` to `path`, omitting defaults, so that the list stays the same beside every item. */
export function withInboxFilter(
  path: string,
  { kind, assignee, q, state, page }: InboxFilter,
  extraQuery: NodeJS.Dict<string> = {},
): string {
  return withFilters(
    path,
    { kind, assignee, q },
    {
      state: state === "open" ? undefined : state,
      page: page === 1 ? undefined : String(page),
      ...extraQuery,
    },
  );
}
