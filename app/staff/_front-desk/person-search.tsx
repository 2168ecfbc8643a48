"use client";

import { useEffect, useState, type ReactNode } from "react";
import { formatCount } from "@/lib/shared/text/format-count";
import type { PersonSearchResults } from "./find-people";

/** Merges consecutive keystrokes into one request. */
const DEBOUNCE_MS = 120;

interface Props {
  /** The path that the form submits to. */
  action: string;
  hiddenFields?: NodeJS.Dict<string>;
  /** A result's URL is `linkPrefix` followed by the person's id. */
  linkPrefix: string;
  initial?: PersonSearchResults;
  exceptId?: string;
  autoFocus?: boolean;
}

/** A GET form. With JavaScript, it also fetches results on each input change. */
export function PersonSearch({
  action,
  hiddenFields = {},
  linkPrefix,
  initial,
  exceptId,
  autoFocus,
}: Props): ReactNode {
  const [query, setQuery] = useState<string>();
  const [results, setResults] = useState<PersonSearchResults | "failed" | undefined>(initial);

  useEffect(() => {
    if (query === undefined) return undefined;
    // Aborting prevents a stale response from replacing a newer one.
    const controller = new AbortController();
    const search = async (): Promise<void> => {
      try {
        const response = await fetch(`/api/staff/people?q=${encodeURIComponent(query)}`, {
          signal: controller.signal,
        });
        setResults(response.ok ? ((await response.json()) as PersonSearchResults) : "failed");
      } catch {
        if (!controller.signal.aborted) setResults("failed");
      }
    };
    const timer = setTimeout(() => void search(), DEBOUNCE_MS);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [query]);

  const people =
    typeof results === "object" ? results.people.filter(({ id }) => id !== exceptId) : [];
  const status = formatSearchStatus(results, people.length);
  return (
    <div className="print:hidden">
      <form role="search" action={action} className="flex gap-2">
        {Object.entries(hiddenFields).map(
          ([name, value]) => value && <input key={name} type="hidden" name={name} value={value} />,
        )}
        <input
          type="search"
          name="q"
          aria-label="Find a person"
          placeholder="Name, phone, email, chart or account number"
          defaultValue={initial?.q}
          maxLength={200}
          autoComplete="off"
          autoFocus={autoFocus}
          onChange={(event) => {
            setQuery(event.target.value);
          }}
          className="input"
        />
        <button className="button-plain whitespace-nowrap">Search</button>
      </form>
      <p role="status" className={status ? "py-2 text-sm text-muted" : undefined}>
        {status}
      </p>
      {people.length > 0 && (
        <ul className="rows overflow-hidden">
          {people.map(({ id, name, details }) => (
            <li key={id}>
              <a href={linkPrefix + id} className="row gap-y-0 -outline-offset-2">
                <bdi className="font-semibold">{name}</bdi>
                <span className="text-sm text-muted">{details}</span>
              </a>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

function formatSearchStatus(
  results: PersonSearchResults | "failed" | undefined,
  count: number,
): string {
  if (results === "failed") return "That search didn't go through. Press Search to try again.";
  if (!results?.q) return "";
  if (results.isCut) return `Showing ${count} of many. Type more to narrow it down.`;
  if (count === 0)
    return "Nobody matches that. Try the start of a name, or the last digits of a phone number.";
  return formatCount(count, { one: "person", many: "people" });
}
