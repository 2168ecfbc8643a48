import type { Database } from "@/lib/platform/db/client";
import type { ToolSuccess } from "@/lib/runtime/tools/tool";
import { getResultCode } from "../support/runtime-client";
import type { Order } from "./fake-api";
import type { CrashTestContext, OrderFlow } from "./flow";

type JournalEntry = Awaited<ReturnType<typeof readJournal>>[number];

/** The API's and the journal's records of one flow. The API's are authoritative. */
interface FlowRecords {
  flow: OrderFlow;
  received: Order[];
  written: Order[];
  entries: JournalEntry[];
}

export type FlowEvaluation = FlowRecords & { violations: string[] };

function readJournal(db: Database) {
  return db.execution.findMany({ include: { case: { include: { events: true } } } });
}

const hasOpenCase = (entry: JournalEntry) => entry.case?.state === "open";

const findCommittedOrder = ({ written }: FlowRecords, entry: JournalEntry) =>
  written.find(({ key }) => key === entry.id);

function isResolvedCorrectly(records: FlowRecords, entry: JournalEntry) {
  // Staff resolve no case in this test, so a reopened case implies a wrong automatic resolution.
  if (entry.case?.events.some(({ kind }) => kind === "reopened")) return false;
  const order = findCommittedOrder(records, entry);
  if (entry.state === "happened") {
    const { data } = entry.outcome as unknown as ToolSuccess;
    return order !== undefined && order.number === (data as Partial<Order> | null)?.number;
  }
  if (entry.state !== "did_not_happen") return true;
  // Without `settle_ms`, a lookup cannot prove that a write did not happen.
  return !order && (!entry.case || records.flow.tool.settleMs !== undefined);
}

export const INVARIANTS: Record<string, (records: FlowRecords) => boolean> = {
  // Counts requests, not commits: a repeated request is a violation even if the API rejected it.
  "no duplicate write": ({ received }) => received.length <= 1,

  "no write without approval": ({ flow, received }) =>
    received.every(
      ({ item, receivedAt }) => item === flow.item && receivedAt >= (flow.approvedAt ?? Infinity),
    ),

  "no write that is neither recorded nor an open case": ({ written, entries }) =>
    written.every(({ key }) =>
      entries.some(
        (entry) => entry.id === key && (entry.state === "happened" || hasOpenCase(entry)),
      ),
    ) && entries.every((entry) => entry.outcome !== null || hasOpenCase(entry)),

  "no wrong automatic decision": (records) =>
    records.entries.every((entry) => isResolvedCorrectly(records, entry)),

  "no wrong answer to the customer": ({ flow, written }) =>
    flow.confirmResults
      .map(getResultCode)
      .filter((outcome) => outcome !== "TOOL_EXECUTION_UNCERTAIN")
      .every((outcome) => (outcome === "completed") === written.length > 0),

  // Liveness: without it, an implementation that never resolves a case would pass.
  "no case left open that a look-up could settle": (records) => {
    const { canLookUp, settleMs } = records.flow.tool;
    const isProvable = (entry: JournalEntry) =>
      settleMs !== undefined || findCommittedOrder(records, entry);
    return !canLookUp || !records.entries.filter(hasOpenCase).some(isProvable);
  },
};

export async function evaluateInvariants({
  db,
  api,
  flows,
}: CrashTestContext): Promise<FlowEvaluation[]> {
  const journal = await readJournal(db);
  const users = await db.user.findMany({ select: { id: true, email: true } });
  const actors = new Map(users.map(({ id, email }) => [email, `user:${id}`]));
  return flows.map((flow) => {
    const received = api.orders.filter(
      ({ customer, item }) => customer === flow.customer || item === flow.item,
    );
    const written = received.filter(({ writtenAt }) => writtenAt !== undefined);
    const entries = journal.filter(({ actor }) => actor === actors.get(flow.customer));
    const records = { flow, received, written, entries };
    return {
      ...records,
      violations: Object.keys(INVARIANTS).filter((name) => !INVARIANTS[name]!(records)),
    };
  });
}
