import type { ReactNode } from "react";
import type { z } from "zod";
import { Notice } from "@/app/_components/notice";
import { MAX_LIST_PAGE, PAGE_SIZE, type Page } from "@/lib/platform/db/pagination";
import { omitEmptyValues } from "@/lib/shared/omit-empty-values";
import { Pagination } from "./list-controls";

/**
 * Parses the filters in `query`.
 * For invalid input, `filter` has the defaults of `schema`, and `notice` names the parameter.
 */
export function parseListQuery<Filter>(
  schema: z.ZodType<Filter>,
  query: NodeJS.Dict<string>,
): { filter: Filter; notice?: ReactNode } {
  const result = schema.safeParse(omitEmptyValues(query));
  if (result.success) return { filter: result.data };
  const messages = result.error.issues.map(({ code, message, path }) =>
    code === "custom" ? message : `The filter “${path.join(".")}” is not valid.`,
  );
  return {
    filter: schema.parse({}),
    notice: (
      <Notice tone="caution">
        {[...new Set(messages)].join(" ")} Your filters were not applied.
      </Notice>
    ),
  };
}

/** `Pagination` that ends at `MAX_LIST_PAGE`, and then says how to get the remaining rows. */
export function CappedPagination(props: {
  path: string;
  query: NodeJS.Dict<string>;
  page: Page<unknown>;
}): ReactNode {
  const { page } = props;
  if (page.nextPage === null || page.nextPage <= MAX_LIST_PAGE) return <Pagination {...props} />;
  return (
    <>
      <Notice>
        The list stops at {(MAX_LIST_PAGE * PAGE_SIZE).toLocaleString("en-US")} rows. Add a filter,
        or download all of them as CSV.
      </Notice>
      <Pagination {...props} page={{ ...page, nextPage: null }} />
    </>
  );
}
