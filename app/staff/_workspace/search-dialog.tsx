import { Search } from "lucide-react";
import { useState, type ReactNode } from "react";
import {
  Autocomplete,
  Header,
  Input,
  Menu,
  MenuItem,
  MenuSection,
  TextField,
} from "react-aria-components";
import useSWR from "swr";
import { z } from "zod/mini";
import { MAX_QUERY_LENGTH, SEARCH_HINT, SEARCH_PATH, SearchGroups } from "./search-results";
import { WorkspaceDialog } from "./workspace-dialog";

const SearchResponse = z.object({ groups: SearchGroups });

const ITEM_CLASS =
  "block cursor-pointer rounded-lg px-3 py-1.5 outline-none data-focused:bg-accent-soft data-focused:shadow-[inset_2px_0_var(--color-accent)]";

async function fetchGroups(url: string): Promise<SearchGroups> {
  const response = await fetch(url, { headers: { accept: "application/json" } });
  return SearchResponse.parse(await response.json()).groups;
}

function describeEmptyState(term: string, isLoading: boolean, hasFailed: boolean): string {
  if (term === "") return `${SEARCH_HINT}.`;
  if (isLoading) return "Searching…";
  return hasFailed ? "Search is not answering. Press Enter to try again." : "Nothing matches that.";
}

export function SearchDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [inputValue, setInputValue] = useState("");
  const term = inputValue.trim();
  const queryString = `?q=${encodeURIComponent(term)}`;
  // The previous term's results are not kept, because Enter would open the wrong record.
  const {
    data: groups = [],
    isLoading,
    error,
  } = useSWR<SearchGroups, unknown>(
    term === "" ? null : `/api/staff/search${queryString}`,
    fetchGroups,
  );
  return (
    <WorkspaceDialog label="Search" onClose={onClose}>
      <Autocomplete inputValue={inputValue} onInputChange={setInputValue}>
        {/* With no result to open, Enter submits the term to the search page. */}
        <form
          action={SEARCH_PATH}
          onSubmit={(event) => {
            if (groups.length > 0) event.preventDefault();
          }}
        >
          <TextField
            aria-label="Search"
            name="q"
            autoFocus
            maxLength={MAX_QUERY_LENGTH}
            className="flex items-center gap-3 border-b border-line px-4"
          >
            <Search aria-hidden className="size-4 text-muted" />
            <Input placeholder="Search" className="h-12 min-w-0 flex-1 text-lg outline-none" />
          </TextField>
        </form>
        <Menu
          aria-label="Results"
          className="min-h-48 p-1.5 outline-none"
          renderEmptyState={() => (
            <p className="px-3 py-2 text-muted">
              {describeEmptyState(term, isLoading, error !== undefined)}
            </p>
          )}
        >
          {groups.map(({ title, results }) => (
            <MenuSection key={title} id={title}>
              <Header className="px-3 pt-2 pb-1 text-xs font-medium text-muted">{title}</Header>
              {results.map((result) => (
                <MenuItem
                  key={result.href}
                  id={`${title} ${result.href}`}
                  href={result.href}
                  textValue={result.title}
                  className={ITEM_CLASS}
                >
                  <span className="block font-medium">{result.title}</span>
                  <span className="block truncate text-sm text-muted">{result.details}</span>
                </MenuItem>
              ))}
            </MenuSection>
          ))}
          {groups.some(({ isTruncated }) => isTruncated) && (
            <MenuItem
              id="more"
              href={`${SEARCH_PATH}${queryString}`}
              className={`${ITEM_CLASS} font-medium text-accent`}
            >
              Show more results
            </MenuItem>
          )}
        </Menu>
      </Autocomplete>
    </WorkspaceDialog>
  );
}
