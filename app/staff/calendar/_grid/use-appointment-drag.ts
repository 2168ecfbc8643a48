import {
  useEffect,
  useEffectEvent,
  useRef,
  useState,
  type KeyboardEvent,
  type PointerEvent,
  type RefObject,
} from "react";
import { useMove } from "react-aria/useMove";
import {
  applyDragTarget,
  createDragState,
  describeDrag,
  isDragChanged,
  type DragState,
} from "./drag-state";
import type { GridItem } from "./grid-items";
import { GRID_ROW_MINUTES, type GridModel } from "./grid-model";

/** A shorter pointer movement is a click. */
const DRAG_THRESHOLD_PX = 5;

interface PointerGesture {
  initialDrag: DragState;
  isResize: boolean;
  /** The position of the press, in the viewport and as a fractional row index. */
  origin: { x: number; y: number; row: number };
  deltaX: number;
  deltaY: number;
}

interface AppointmentDrag {
  drag: DragState | null;
  /** The text of the grid's live region. */
  announcement: string;
  cancelDrag: () => void;
  handlePointerDown: (event: PointerEvent<HTMLElement>, item: GridItem) => void;
  /** Returns whether the key started a drag or belongs to one. */
  handleKeyDown: (event: KeyboardEvent<HTMLElement>, item: GridItem) => boolean;
  /** Whether the last press became a drag, whose click must then be ignored. */
  hasPointerDragged: () => boolean;
}

/** `bodyRef` is the element that the columns and rows of `model` divide equally. */
export function useAppointmentDrag(
  model: GridModel,
  bodyRef: RefObject<HTMLElement | null>,
  onDrop: (drag: DragState) => void,
): AppointmentDrag {
  const [drag, setDrag] = useState<DragState | null>(null);
  const [announcement, setAnnouncement] = useState("");
  // A release can arrive before the render of the last movement.
  const dragRef = useRef<DragState | null>(null);
  const gestureRef = useRef<PointerGesture | null>(null);
  const hasDraggedRef = useRef(false);

  const updateDrag = (nextDrag: DragState | null, message = ""): void => {
    dragRef.current = nextDrag;
    setDrag(nextDrag);
    setAnnouncement(message);
  };
  const cancelDrag = (): void => {
    gestureRef.current = null;
    if (dragRef.current) updateDrag(null, "Move canceled.");
  };
  const finishDrag = (): void => {
    const finalDrag = dragRef.current;
    if (finalDrag && isDragChanged(finalDrag)) {
      gestureRef.current = null;
      updateDrag(null, "Confirm the change in the panel.");
      onDrop(finalDrag);
    } else cancelDrag();
  };
  const toGridPoint = (x: number, y: number, { columns, rows }: GridModel): [number, number] => {
    const bounds = bodyRef.current?.getBoundingClientRect() ?? new DOMRect(0, 0, 1, 1);
    return [
      ((x - bounds.left) / bounds.width) * columns.length,
      ((y - bounds.top) / bounds.height) * rows.length,
    ];
  };
  const followPointer = ({
    initialDrag,
    isResize,
    origin,
    deltaX,
    deltaY,
  }: PointerGesture): void => {
    if (!dragRef.current && Math.hypot(deltaX, deltaY) < DRAG_THRESHOLD_PX) return;
    hasDraggedRef.current = true;
    const [column, row] = toGridPoint(origin.x + deltaX, origin.y + deltaY, initialDrag.model);
    const rowDelta = Math.round(row - origin.row);
    const target = isResize
      ? { minutes: initialDrag.minutes + rowDelta * GRID_ROW_MINUTES }
      : { columnIndex: Math.floor(column), rowIndex: initialDrag.rowIndex + rowDelta };
    updateDrag(applyDragTarget(dragRef.current ?? initialDrag, target));
  };

  const { moveProps } = useMove({
    onMove({ pointerType, deltaX, deltaY, shiftKey }) {
      const [gesture, current] = [gestureRef.current, dragRef.current];
      if (pointerType !== "keyboard" && gesture) {
        gesture.deltaX += deltaX;
        gesture.deltaY += deltaY;
        followPointer(gesture);
      } else if (pointerType === "keyboard" && current) {
        const target = shiftKey
          ? { minutes: current.minutes + deltaY * GRID_ROW_MINUTES }
          : { columnIndex: current.columnIndex + deltaX, rowIndex: current.rowIndex + deltaY };
        const nextDrag = applyDragTarget(current, target);
        updateDrag(nextDrag, describeDrag(nextDrag));
      }
    },
    onMoveEnd({ pointerType }) {
      if (pointerType !== "keyboard") finishDrag();
    },
  });

  const handleEscape = useEffectEvent((event: globalThis.KeyboardEvent) => {
    if (event.key !== "Escape" || !dragRef.current) return;
    // Otherwise the same key press closes the panel.
    event.stopImmediatePropagation();
    cancelDrag();
  });
  useEffect(() => {
    const listener = (event: globalThis.KeyboardEvent): void => {
      handleEscape(event);
    };
    window.addEventListener("keydown", listener, { capture: true });
    return () => {
      window.removeEventListener("keydown", listener, { capture: true });
    };
  }, []);

  return {
    drag,
    announcement,
    cancelDrag,
    hasPointerDragged: () => hasDraggedRef.current,
    handlePointerDown(event, { appointment, columnIndex }) {
      hasDraggedRef.current = false;
      cancelDrag();
      if (!appointment?.isMovable || event.button !== 0) return;
      const { clientX: x, clientY: y, target } = event;
      gestureRef.current = {
        initialDrag: createDragState(model, columnIndex, appointment),
        isResize: target instanceof Element && target.hasAttribute("data-resize-handle"),
        origin: { x, y, row: toGridPoint(x, y, model)[1] },
        deltaX: 0,
        deltaY: 0,
      };
      moveProps.onPointerDown?.(event);
    },
    handleKeyDown(event, { appointment, columnIndex }) {
      const isToggleKey = [" ", "m", "M"].includes(event.key);
      if (dragRef.current) {
        // A pointer drag takes no key but Escape.
        if (gestureRef.current) return true;
        if (isToggleKey || event.key === "Enter") {
          event.preventDefault();
          finishDrag();
        } else moveProps.onKeyDown?.(event);
        return true;
      }
      if (!isToggleKey || !appointment) return false;
      event.preventDefault();
      gestureRef.current = null;
      if (appointment.isMovable) {
        updateDrag(
          createDragState(model, columnIndex, appointment),
          `Moving ${appointment.personName}. Arrow keys move, Shift with Up or Down changes the length, Enter reviews and Escape cancels.`,
        );
      } else updateDrag(null, "This appointment can't be moved from here.");
      return true;
    },
  };
}
