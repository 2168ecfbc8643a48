import { EmptyState } from "@/app/_components/empty-state";
import { SearchBox } from "@/app/_components/staff/list-controls";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { SEARCH_HINT } from "@/app/staff/_workspace/search-results";
import { searchWorkspace } from "@/app/staff/_workspace/search-workspace";

const MAX_RESULTS_PER_GROUP = 20;

export default defineStaffPage({ access: "staff" }, async ({ context, query }) => {
  const term = query.q?.trim() ?? "";
  const groups = await searchWorkspace(context, term, MAX_RESULTS_PER_GROUP);
  return {
    title: "Search",
    content: (
      <>
        <SearchBox label={SEARCH_HINT} query={query} />
        {term !== "" && groups.length === 0 && (
          <EmptyState title="Nothing matches that">
            Try the start of a name, the end of a phone number, or a whole reference.
          </EmptyState>
        )}
        {groups.map(({ title, results, isTruncated }) => (
          <section key={title} className="space-y-2">
            <h2>{title}</h2>
            <ul className="rows">
              {results.map((result) => (
                <li key={result.href}>
                  <a href={result.href} className="row gap-y-0 sm:grid-cols-[1fr_2fr]">
                    <span className="font-medium">{result.title}</span>
                    <span className="text-sm text-muted">{result.details}</span>
                  </a>
                </li>
              ))}
            </ul>
            {isTruncated && (
              <p className="text-sm text-muted">There are more. Type more to narrow them down.</p>
            )}
          </section>
        ))}
      </>
    ),
  };
});
