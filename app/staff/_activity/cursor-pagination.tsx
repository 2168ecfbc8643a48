import type { ReactNode } from "react";
import { withFilters } from "@/app/_components/staff/list-controls";

interface Props {
  label: string;
  path: string;
  query: NodeJS.Dict<string>;
  /** The query parameter that holds the cursor. */
  name: string;
  nextCursor: string | null | undefined;
  firstLabel?: string;
  nextLabel?: string;
  /** The id of the element to scroll to. */
  anchor?: string;
}

export function CursorPagination(props: Props): ReactNode {
  const {
    label,
    path,
    query,
    name,
    nextCursor,
    firstLabel = "Newest",
    nextLabel = "Older",
    anchor,
  } = props;
  if (!query[name] && !nextCursor) return null;
  const renderLink = (cursor: string | undefined, text: string): ReactNode => (
    <a
      href={
        withFilters(path, query, { [name]: cursor, done: undefined }) + (anchor ? `#${anchor}` : "")
      }
      className="button-plain"
    >
      {text}
    </a>
  );
  return (
    <nav aria-label={label} className="flex gap-3 print:hidden">
      {query[name] && renderLink(undefined, firstLabel)}
      {nextCursor && renderLink(nextCursor, nextLabel)}
    </nav>
  );
}
