import { z } from "zod/mini";

export const SEARCH_PATH = "/staff/search";
export const MAX_QUERY_LENGTH = 200;
export const SEARCH_HINT = "Name, phone, date of birth, chart number, account or reference";

export const SearchGroups = z.array(
  z.object({
    title: z.string(),
    results: z.array(z.object({ href: z.string(), title: z.string(), details: z.string() })),
    isTruncated: z.boolean(),
  }),
);
export type SearchGroups = z.infer<typeof SearchGroups>;
