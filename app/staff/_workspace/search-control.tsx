"use client";

import { Search } from "lucide-react";
import { useEffect, useState, type ReactNode } from "react";
import { tinykeys } from "tinykeys";
import { SearchDialog } from "./search-dialog";
import { SEARCH_PATH } from "./search-results";
import { ShortcutsDialog, type PageShortcut } from "./shortcuts-dialog";

type DialogName = "search" | "shortcuts";

/** A link to the search page that opens a dialog instead, and the workspace's key bindings. */
export function SearchControl({ pages }: { pages: PageShortcut[] }): ReactNode {
  const [openDialog, setOpenDialog] = useState<DialogName | null>(null);
  const createOpenHandler = (name: DialogName) => (event: Pick<Event, "preventDefault">) => {
    event.preventDefault();
    setOpenDialog(name);
  };
  const closeDialog = (): void => {
    setOpenDialog(null);
  };
  // By default tinykeys ignores keys typed into a field.
  useEffect(
    () =>
      tinykeys(
        window,
        { "$mod+k": createOpenHandler("search") },
        { ignore: (event) => event.isComposing },
      ),
    [],
  );
  useEffect(() => {
    const pageBindings = pages.map(
      ({ shortcutKey, href }) =>
        [
          `g ${shortcutKey}`,
          () => {
            location.assign(href);
          },
        ] as const,
    );
    // Keyboard layouts differ in which of these characters need Shift.
    return tinykeys(window, {
      "[Shift]+/": createOpenHandler("search"),
      "[Shift]+?": createOpenHandler("shortcuts"),
      ...Object.fromEntries(pageBindings),
    });
  }, [pages]);
  return (
    <>
      <a
        href={SEARCH_PATH}
        aria-keyshortcuts="/ Control+K Meta+K"
        onClick={createOpenHandler("search")}
        className="flex min-h-11 items-center gap-2.5 rounded-lg px-3 text-muted hover:bg-paper lg:min-h-8 lg:border lg:border-line lg:px-2.5"
      >
        <Search aria-hidden className="size-5 lg:size-4" />
        <span className="max-lg:sr-only">Search</span>
        <kbd aria-hidden className="key ml-auto max-lg:hidden noscript:hidden">
          /
        </kbd>
      </a>
      {openDialog === "search" && <SearchDialog onClose={closeDialog} />}
      {openDialog === "shortcuts" && <ShortcutsDialog pages={pages} onClose={closeDialog} />}
    </>
  );
}
