// The parts of the grid that take no input.
import Link from "next/link";
import { useEffect, useRef, useState, type ReactNode } from "react";
import {
  getRowPosition,
  toPositionStyle,
  type GridColumn,
  type GridModel,
  type GridProposal,
} from "./grid-model";

const CLOCK_INTERVAL_MS = 20_000;

const SHADE_CLASSES = {
  closed: "bg-ink/6",
  time_off:
    "bg-caution-soft bg-[repeating-linear-gradient(135deg,transparent_0_6px,#7a4b001f_6px_7px)]",
};

export function ColumnHeaders({ columns }: Pick<GridModel, "columns">): ReactNode {
  return (
    <div className="sticky top-0 z-30 flex border-b border-line bg-white print:static">
      <div className="sticky left-0 w-16 shrink-0 bg-white print:w-10" />
      {columns.map(({ key, title, subtitle, href }) => (
        <div key={key} className="w-0 flex-1 border-l border-line px-2 py-1 *:block *:truncate">
          {href ? (
            <Link href={href} prefetch={false} className="min-h-6 font-semibold hover:text-accent">
              {title}
            </Link>
          ) : (
            <bdi className="text-left font-semibold">{title}</bdi>
          )}
          <span className="min-h-4 text-xs text-muted">{subtitle}</span>
        </div>
      ))}
    </div>
  );
}

export function HourLabels({ rows }: Pick<GridModel, "rows">): ReactNode {
  return (
    <div aria-hidden className="sticky left-0 z-20 w-16 shrink-0 bg-white print:w-10">
      {rows.map(
        ({ hourLabel }, index) =>
          hourLabel && (
            <span
              key={index}
              style={toPositionStyle({ top: index, bottom: index + 1 }, rows.length)}
              className={`absolute inset-x-0 border-line pt-0.5 pr-2 text-right text-xs text-muted tabular-nums print:pr-1 print:text-[9px] ${index > 0 ? "border-t" : ""}`}
            >
              {hourLabel}
            </span>
          ),
      )}
    </div>
  );
}

/** A solid line at each hour, and a lighter one at each half hour. */
export function RowLines({ rows }: Pick<GridModel, "rows">): ReactNode {
  return rows.map(
    ({ hourLabel }, index) =>
      index > 0 &&
      (hourLabel ?? rows[index - 2]?.hourLabel) && (
        <div
          key={index}
          style={toPositionStyle({ top: index, bottom: index }, rows.length)}
          className={`absolute inset-x-0 border-t ${hourLabel ? "border-line" : "border-line/40"}`}
        />
      ),
  );
}

export function ColumnShades({ column }: { column: GridColumn }): ReactNode {
  return column.shades.map((shade, index) => (
    <div
      key={index}
      style={toPositionStyle(shade, column.rowStarts.length)}
      className={`absolute inset-x-0 truncate px-2 text-xs/5 text-muted ${SHADE_CLASSES[shade.kind]}`}
    >
      {shade.label}
    </div>
  ));
}

/** Advances `serverNow` by the elapsed time, so that a wrong browser clock does not matter. */
export function useCurrentTime(serverNow: number): number {
  const [clientNow, setClientNow] = useState(serverNow);
  useEffect(() => {
    const offsetMs = serverNow - Date.now();
    const timer = setInterval(() => {
      setClientNow(Date.now() + offsetMs);
    }, CLOCK_INTERVAL_MS);
    return () => {
      clearInterval(timer);
    };
  }, [serverNow]);
  return Math.max(serverNow, clientNow);
}

export function CurrentTimeLine({ column, now }: { column: GridColumn; now: number }): ReactNode {
  const top = getRowPosition(column.rowStarts, now);
  return (
    top !== null && (
      <div
        data-current-time
        style={toPositionStyle({ top, bottom: top }, column.rowStarts.length)}
        className="pointer-events-none absolute right-0 -left-px z-10 border-t-2 border-danger/70 print:hidden"
      />
    )
  );
}

export function ProposalOutline({
  proposal,
  rowCount,
}: {
  proposal: GridProposal;
  rowCount: number;
}): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    ref.current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [proposal.top, proposal.bottom]);
  return (
    <div
      ref={ref}
      data-proposal
      style={toPositionStyle(proposal, rowCount)}
      className="pointer-events-none absolute inset-x-0.5 z-10 scroll-mt-14 scroll-ml-16 flex items-end justify-end rounded-[5px] bg-accent/15 ring-2 ring-accent print:hidden"
    >
      <span className="truncate rounded-tl-[5px] bg-accent px-1.5 text-xs/4 font-semibold text-white">
        {proposal.label}
      </span>
    </div>
  );
}
