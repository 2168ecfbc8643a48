"use client";

import { useRouter } from "next/navigation";
import { useEffect, useState, type ReactNode } from "react";

/** Merges consecutive keystrokes into one request. */
const DEBOUNCE_MS = 150;

/** A GET form. With JavaScript, each input change also navigates to its results. */
export function PeopleSearchForm({
  action,
  initialQuery,
}: {
  action: string;
  initialQuery: string;
}): ReactNode {
  const router = useRouter();
  const [query, setQuery] = useState<string>();
  useEffect(() => {
    if (query === undefined) return undefined;
    const timer = setTimeout(() => {
      router.replace(`${action}?q=${encodeURIComponent(query)}`, { scroll: false });
    }, DEBOUNCE_MS);
    return () => {
      clearTimeout(timer);
    };
  }, [action, query, router]);
  return (
    <form
      role="search"
      aria-label="People"
      action={action}
      className="flex max-w-xl gap-2 print:hidden"
    >
      <input
        type="search"
        name="q"
        aria-label="Find a person"
        placeholder="Name, phone, email, chart or account number"
        defaultValue={initialQuery}
        maxLength={200}
        autoComplete="off"
        autoFocus
        onChange={(event) => {
          setQuery(event.target.value);
        }}
        className="input"
      />
      <button className="button-plain whitespace-nowrap">Search</button>
    </form>
  );
}
