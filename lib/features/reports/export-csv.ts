import { stringify } from "csv-stringify/sync";

export type CsvCell = string | number | null | undefined;

export interface CsvSource<Row> {
  /** Returns up to `take` rows after `last`, in a stable order. */
  listRowsAfter: (last: Row | undefined, take: number) => Promise<Row[]>;
  columns: Record<string, (row: Row) => CsvCell>;
}

const BATCH_ROWS = 2000;

/** `quoted_string` prevents formula injection in a spreadsheet that splits on semicolons. */
const CSV_OPTIONS = {
  escape_formulas: true,
  quoted_string: true,
  record_delimiter: "windows",
} as const;

/** For a list that fits in memory. The first of `rows` is the header. */
export function formatCsv(rows: CsvCell[][]): string {
  return stringify(rows, { ...CSV_OPTIONS, bom: true });
}

/** Streams CSV, reading `BATCH_ROWS` rows on each pull. */
export function exportCsv<Row>({
  listRowsAfter,
  columns,
}: CsvSource<Row>): ReadableStream<Uint8Array> {
  let last: Row | undefined;
  return new ReadableStream({
    start(controller) {
      // Without the byte-order mark, Excel does not decode the file as UTF-8.
      controller.enqueue(
        Buffer.from(stringify([Object.keys(columns)], { ...CSV_OPTIONS, bom: true })),
      );
    },
    async pull(controller) {
      const rows = await listRowsAfter(last, BATCH_ROWS);
      last = rows.at(-1);
      const cells = rows.map((row) => Object.values(columns).map((getCell) => getCell(row)));
      controller.enqueue(Buffer.from(stringify(cells, CSV_OPTIONS)));
      if (rows.length < BATCH_ROWS) controller.close();
    },
  });
}
