"use client";

import { useRouter } from "next/navigation";
import {
  useEffect,
  useMemo,
  useOptimistic,
  useRef,
  useSyncExternalStore,
  useTransition,
  type ComponentProps,
  type KeyboardEvent,
  type ReactNode,
} from "react";
import { AppointmentCard } from "./appointment-card";
import { toDragProposal, toMoveParams } from "./drag-state";
import { findAdjacentItem, listGridItems, type GridItem } from "./grid-items";
import {
  ColumnHeaders,
  ColumnShades,
  CurrentTimeLine,
  HourLabels,
  ProposalOutline,
  RowLines,
  useCurrentTime,
} from "./grid-layers";
import { appendPanelParams, toPositionStyle, type GridColumn, type GridModel } from "./grid-model";
import { useAppointmentDrag } from "./use-appointment-drag";
import { useGridFocus } from "./use-grid-focus";

/** Below these sizes the grid scrolls. */
const MIN_ROW_REM = 1.05;
const MIN_COLUMN_REM = 7.5;

const subscribeNoop = (): (() => void) => () => undefined;

interface Props {
  model: GridModel;
  /** The schedule's path and query, without the panel's parameters. */
  schedulePath: string;
  now: number;
  isPanelOpen: boolean;
  selectedReference?: string;
}

export function ScheduleGrid({ model, schedulePath, now, ...panelState }: Props): ReactNode {
  const router = useRouter();
  const isHydrated = useSyncExternalStore(
    subscribeNoop,
    () => true,
    () => false,
  );
  const bodyRef = useRef<HTMLDivElement>(null);
  const [, startTransition] = useTransition();
  const [pendingProposal, setPendingProposal] = useOptimistic(model.proposal);
  const { drag, announcement, cancelDrag, ...dragHandlers } = useAppointmentDrag(
    model,
    bodyRef,
    (finalDrag) => {
      startTransition(() => {
        setPendingProposal(toDragProposal(finalDrag));
        router.push(appendPanelParams(schedulePath, toMoveParams(finalDrag)), { scroll: false });
      });
    },
  );
  const visibleModel = drag?.model ?? model;
  const { rows, columns } = visibleModel;
  const proposal = drag ? toDragProposal(drag) : pendingProposal;
  const movingReference = drag?.appointment.reference ?? (proposal && panelState.selectedReference);
  const itemsByColumn = useMemo(() => listGridItems(visibleModel), [visibleModel]);
  const { tabStop, recordFocus, focusItem } = useGridFocus(
    itemsByColumn.flat(),
    bodyRef,
    panelState,
  );
  const currentTime = useCurrentTime(now);

  useEffect(() => {
    const findElement = (selector: string): Element | null | undefined =>
      bodyRef.current?.querySelector(selector);
    const element = findElement("[aria-current]") ?? findElement("[data-current-time]");
    element?.scrollIntoView({ block: "center", inline: "nearest" });
  }, []);

  const handleKeyDown = (event: KeyboardEvent<HTMLElement>, item: GridItem): void => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (dragHandlers.handleKeyDown(event, item)) {
      // The page's shortcuts would leave the date during a drag.
      event.stopPropagation();
      return;
    }
    const adjacentItem = findAdjacentItem(itemsByColumn, item, event.key);
    if (!adjacentItem) return;
    event.preventDefault();
    focusItem(adjacentItem);
  };

  // Plain anchors, because hundreds of `Link`s would each observe the viewport.
  const getLinkProps = (item: GridItem, params: NodeJS.Dict<string>): ComponentProps<"a"> => {
    const href = appendPanelParams(schedulePath, params);
    // Without JavaScript there are no arrow keys, so Tab reaches each appointment.
    const isTabStop = item === tabStop || (!isHydrated && item.appointment !== undefined);
    return {
      href,
      tabIndex: isTabStop ? 0 : -1,
      onFocus() {
        recordFocus(item);
      },
      onBlur() {
        if (drag && drag.appointment === item.appointment) cancelDrag();
      },
      onKeyDown(event) {
        handleKeyDown(event, item);
      },
      onPointerDown(event) {
        dragHandlers.handlePointerDown(event, item);
      },
      onPointerCancel: cancelDrag,
      onClick(event) {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        // `detail` is 0 for a click made with the keyboard.
        if (event.detail > 0 && dragHandlers.hasPointerDragged()) return;
        event.currentTarget.focus({ preventScroll: true });
        router.push(href, { scroll: false });
      },
    };
  };

  const renderItem = (item: GridItem, { providerId, roomId }: GridColumn): ReactNode => {
    const { key, appointment } = item;
    if (appointment) {
      const { reference } = appointment;
      return (
        <AppointmentCard
          key={key}
          data-key={key}
          {...getLinkProps(item, { appointment: reference })}
          appointment={appointment}
          rowCount={rows.length}
          detail={providerId ? appointment.roomName : appointment.providerName}
          isSelected={reference === panelState.selectedReference}
          isMoving={reference === movingReference}
        />
      );
    }
    const book = new Date(item.startsAt).toISOString();
    return (
      <a
        key={key}
        data-key={key}
        {...getLinkProps(item, { book, providerId, roomId })}
        draggable={false}
        style={toPositionStyle(item, rows.length)}
        className="schedule-slot"
      >
        Book {rows[item.top]?.label}
      </a>
    );
  };

  return (
    <div
      role={isHydrated ? "application" : "region"}
      aria-label="Schedule"
      aria-describedby="schedule-keys"
      tabIndex={tabStop ? undefined : 0}
      className="relative isolate min-h-0 flex-1 overflow-auto bg-white text-sm -outline-offset-2 [print-color-adjust:exact] print:overflow-visible"
    >
      <div
        style={{ minWidth: `${4 + columns.length * MIN_COLUMN_REM}rem` }}
        className="flex min-h-full flex-col print:min-w-0!"
      >
        <ColumnHeaders columns={columns} />
        <div style={{ minHeight: `${rows.length * MIN_ROW_REM}rem` }} className="flex flex-1">
          <HourLabels rows={rows} />
          <div
            ref={bodyRef}
            className={`relative flex flex-1 ${drag ? "cursor-grabbing *:pointer-events-none" : ""}`}
          >
            <RowLines rows={rows} />
            {columns.map((column, index) => (
              <div
                key={column.key}
                role="group"
                aria-label={column.title}
                className="relative flex-1 border-l border-line"
              >
                <ColumnShades column={column} />
                {itemsByColumn[index]?.map((item) => renderItem(item, column))}
                <CurrentTimeLine column={column} now={currentTime} />
                {proposal?.columnIndex === index && (
                  <ProposalOutline proposal={proposal} rowCount={rows.length} />
                )}
              </div>
            ))}
          </div>
        </div>
      </div>
      <p aria-live="assertive" aria-atomic className="sr-only top-0">
        {announcement}
      </p>
    </div>
  );
}
