import type { ReactNode } from "react";
import { SCHEDULE_SHORTCUTS, type Shortcut } from "./schedule-shortcuts";
import { WorkspaceDialog } from "./workspace-dialog";

export interface PageShortcut {
  /** The key that follows `g`. */
  shortcutKey: string;
  label: string;
  href: string;
}

const GENERAL_SHORTCUTS: Shortcut[] = [
  ["Search", "/"],
  ["Search, even while typing", "Ctrl or ⌘ + K"],
  ["Show these shortcuts", "?"],
];

const INBOX_SHORTCUTS: Shortcut[] = [
  ["Next item", "J"],
  ["Previous item", "K"],
  ["Assign to me", "A"],
  ["Go to the closing form", "C"],
];

export function ShortcutsDialog({
  pages,
  onClose,
}: {
  pages: PageShortcut[];
  onClose: () => void;
}): ReactNode {
  const shortcutsByGroup: Record<string, Shortcut[]> = {
    Anywhere: GENERAL_SHORTCUTS,
    "Go to": pages.map(({ label, shortcutKey }) => [label, `G then ${shortcutKey.toUpperCase()}`]),
    Schedule: SCHEDULE_SHORTCUTS,
    Inbox: INBOX_SHORTCUTS,
  };
  return (
    <WorkspaceDialog label="Keyboard shortcuts" onClose={onClose}>
      <div className="space-y-4 p-5">
        <div className="flex items-center justify-between">
          <h2>Keyboard shortcuts</h2>
          <button className="button-plain" onClick={onClose}>
            Close
          </button>
        </div>
        <div className="grid gap-x-8 gap-y-4 sm:grid-cols-2">
          {Object.entries(shortcutsByGroup).map(([title, shortcuts]) => (
            <section key={title}>
              <h3 className="mb-1 text-xs font-medium text-muted">{title}</h3>
              <dl className="space-y-1">
                {shortcuts.map(([description, keys]) => (
                  <div key={description} className="flex justify-between gap-3">
                    <dt>{description}</dt>
                    <dd className="shrink-0">
                      <kbd className="key">{keys}</kbd>
                    </dd>
                  </div>
                ))}
              </dl>
            </section>
          ))}
        </div>
      </div>
    </WorkspaceDialog>
  );
}
