import type { ReactNode } from "react";
import { RecordTable } from "@/app/_components/staff/record-table";
import { formatMoney } from "@/lib/shared/money/money";
import type { Figure, LabeledFigure, Series } from "./_figures";

interface TableProps {
  title: string;
  /** The heading of the column of `labels`. */
  heading: string;
  labels: string[];
  series: Series[];
  currency: string;
}

const formatPercentage = (value: number, maxValue: number): string =>
  `${(100 * Math.max(value, 0)) / (maxValue || 1)}%`;

export function formatFigure({ value, isMoney }: Omit<Figure, "href">, currency: string): string {
  return isMoney ? formatMoney(value, currency) : value.toLocaleString("en-US");
}

function FigureLink({ figure, currency }: { figure: Figure; currency: string }): ReactNode {
  return (
    <a
      href={figure.href}
      className="link inline-block min-w-6 py-0.5 text-right whitespace-nowrap tabular-nums"
    >
      {formatFigure(figure, currency)}
    </a>
  );
}

export function FigureTable({ title, heading, labels, series, currency }: TableProps): ReactNode {
  return (
    <RecordTable
      label={`Figures for ${title}`}
      rows={[...labels.keys()]}
      getRowKey={(index) => index}
      columns={[
        { label: heading, render: (index) => labels[index] },
        ...series.map(({ name, figures }) => ({
          label: name,
          isNumeric: true,
          render: (index: number) =>
            figures[index] && <FigureLink figure={figures[index]} currency={currency} />,
        })),
      ]}
    />
  );
}

/**
 * A stacked column chart, with one Tailwind class in `fills` for each series. The SVG is
 * `aria-hidden`, and a table has the same values and links.
 */
export function ColumnChart({ fills, ...table }: TableProps & { fills: string[] }): ReactNode {
  const { title, labels, series, currency } = table;
  const sumLayers = (layerCount: number, column: number): number =>
    series
      .slice(0, layerCount)
      .reduce((sum, { figures }) => sum + Math.max(figures[column]?.value ?? 0, 0), 0);
  const maxValue = Math.max(...labels.map((_label, column) => sumLayers(series.length, column)));
  if (series.every(({ figures }) => figures.every(({ value }) => value === 0))) {
    return <p className="text-muted">Nothing on these dates.</p>;
  }
  const columnWidth = 100 / labels.length;
  const isMoney = series[0]?.figures[0]?.isMoney;
  return (
    <>
      <div aria-hidden className="space-y-1 text-sm text-muted">
        <p className="flex flex-wrap gap-x-4 border-b border-dashed border-line pb-1">
          <span className="flex-1 whitespace-nowrap tabular-nums">
            {formatFigure({ value: maxValue, isMoney }, currency)}
          </span>
          {series.length > 1 &&
            series.map(({ name }, layer) => (
              <span key={name} className="flex items-center gap-1.5">
                <svg className="size-2.5">
                  <rect width="100%" height="100%" rx="2" className={fills[layer]} />
                </svg>
                {name}
              </span>
            ))}
        </p>
        <svg className="h-36 w-full border-b border-edge">
          {series.flatMap(({ name, figures }, layer) =>
            figures.map(
              (figure, column) =>
                figure.value > 0 && (
                  <a
                    key={figure.href}
                    href={figure.href}
                    tabIndex={-1}
                    className="hover:opacity-75"
                  >
                    <title>{`${name}, ${labels[column] ?? ""}: ${formatFigure(figure, currency)}`}</title>
                    <rect
                      x={`${columnWidth * (column + 0.15)}%`}
                      width={`${columnWidth * 0.7}%`}
                      y={formatPercentage(maxValue - sumLayers(layer + 1, column), maxValue)}
                      height={formatPercentage(figure.value, maxValue)}
                      className={fills[layer]}
                    />
                  </a>
                ),
            ),
          )}
        </svg>
        <p className="flex justify-between">
          <span>{labels[0]}</span>
          {labels.length > 1 && <span>{labels.at(-1)}</span>}
        </p>
      </div>
      <details className="space-y-2 text-sm">
        <summary className="link">
          Figures<span className="sr-only"> for {title}</span>
        </summary>
        <FigureTable {...table} />
      </details>
    </>
  );
}

export function BarChart({
  figures,
  currency,
}: {
  figures: LabeledFigure[];
  currency: string;
}): ReactNode {
  const maxValue = Math.max(...figures.map(({ value }) => value));
  return (
    <ul className="grid grid-cols-[auto_1fr_auto] gap-x-3 text-sm">
      {figures.map((figure) => (
        <li key={figure.label} className="col-span-3 grid grid-cols-subgrid">
          <a
            href={figure.href}
            className="group col-span-3 grid grid-cols-subgrid items-center py-1.5"
          >
            <span className="text-muted">{figure.label}</span>
            <svg aria-hidden className="h-4 w-full min-w-0 group-hover:opacity-75">
              <rect
                width={formatPercentage(figure.value, maxValue)}
                height="100%"
                rx="3"
                className="fill-accent"
              />
            </svg>
            <span className="link text-right whitespace-nowrap tabular-nums">
              {formatFigure(figure, currency)}
            </span>
          </a>
        </li>
      ))}
    </ul>
  );
}
