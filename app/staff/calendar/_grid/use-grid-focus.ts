import { useLayoutEffect, useRef, useState, type RefObject } from "react";
import { findNearestItem, type GridItem } from "./grid-items";

interface GridFocus {
  /** The one item in the tab order. */
  tabStop: GridItem | undefined;
  recordFocus: (item: GridItem) => void;
  focusItem: (item: GridItem) => void;
}

function findCurrentItem(items: GridItem[], previous: GridItem | undefined): GridItem | undefined {
  if (!previous) return items.find(({ appointment }) => appointment) ?? items[0];
  const reference = previous.appointment?.reference;
  return (
    items.find(({ key }) => key === previous.key) ??
    items.find(({ appointment }) => appointment && appointment.reference === reference) ??
    findNearestItem(items, previous)
  );
}

/** A roving tab index that survives a refresh, and takes focus back when the panel closes. */
export function useGridFocus(
  items: GridItem[],
  rootRef: RefObject<HTMLElement | null>,
  { isPanelOpen, selectedReference }: { isPanelOpen: boolean; selectedReference?: string },
): GridFocus {
  const [focusedItem, setFocusedItem] = useState<GridItem>();
  const tabStop = findCurrentItem(items, focusedItem);
  const previousRef = useRef({ isPanelOpen, selectedReference });
  const focusedElementRef = useRef<Element | null>(null);

  const focusItem = ({ key }: GridItem): void => {
    rootRef.current?.querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"]`)?.focus();
  };

  useLayoutEffect(() => {
    const previous = previousRef.current;
    previousRef.current = { isPanelOpen, selectedReference };
    const hasPanelClosed = previous.isPanelOpen && !isPanelOpen;
    // The grid and the agenda each have a link to the appointment, and one of them is hidden.
    const selector = `[data-reference="${CSS.escape(previous.selectedReference ?? "")}"]`;
    const selectedLink = [
      ...(hasPanelClosed ? document.querySelectorAll<HTMLElement>(selector) : []),
    ].find((link) => link.checkVisibility());
    const isFocusLost =
      document.activeElement === document.body && focusedElementRef.current?.isConnected === false;
    if (selectedLink) selectedLink.focus();
    else if (tabStop && (hasPanelClosed || (isFocusLost && !isPanelOpen))) focusItem(tabStop);
  });

  return {
    tabStop,
    focusItem,
    recordFocus(item) {
      focusedElementRef.current = document.activeElement;
      setFocusedItem(item);
    },
  };
}
