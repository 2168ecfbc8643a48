import type { StatementInterceptor } from "../support/database-proxy";
import type { SqlStatement } from "../support/statement-parser";
import { acceptOrder, commitOrder, sendJson, type OrderHandler } from "./fake-api";
import { getMaxWriteDelayMs, type CrashTool } from "./tools";

/** A pending confirm request, and the hooks that inject a fault into it. */
export interface FaultContext {
  tool: CrashTool;
  confirmationId: string;
  /** The execution's idempotency key, or undefined until the API has received it. */
  key(): string | undefined;
  addInterceptor(interceptor: StatementInterceptor): void;
  setOrderHandler(handler: OrderHandler): void;
  /** Reports that the write has reached the injection point. */
  markTriggered(): void;
}

export interface Fault {
  name: string;
  inject(faultContext: FaultContext): void;
}

const matchesStatement = (sql: RegExp, value: string | undefined, statement: SqlStatement) =>
  value !== undefined && sql.test(statement.sql) && statement.parameters.includes(value);

const STATEMENT_MATCHERS = {
  claim: (faultContext: FaultContext, statement: SqlStatement) =>
    matchesStatement(/INSERT INTO \S*"Execution"/, faultContext.confirmationId, statement),
  settle: (faultContext: FaultContext, statement: SqlStatement) =>
    matchesStatement(/UPDATE \S*"Execution".*outcome/, faultContext.key(), statement),
  openCase: (faultContext: FaultContext, statement: SqlStatement) =>
    matchesStatement(/INSERT INTO \S*"Case" /, faultContext.key(), statement),
};

const commitAndResetConnection: OrderHandler = (order, response) => {
  commitOrder(order);
  response.socket?.resetAndDestroy();
};

/** The steps of a write that the database proxy can intercept. */
const DATABASE_STEPS: [
  string,
  keyof typeof STATEMENT_MATCHERS,
  StatementInterceptor["dropTarget"],
][] = [
  ["before the claim", "claim", "statement"],
  ["claimed, not sent", "claim", "response"],
  ["answered, not settled", "settle", "statement"],
  ["settled, not replied", "settle", "response"],
  ["while opening the case", "openCase", "statement"],
];

function createDatabaseFaults(
  label: string,
  onIntercept: (dropConnection: () => void) => void,
): Fault[] {
  return DATABASE_STEPS.map(([step, matcherName, dropTarget]) => ({
    name: `${label}: ${step}`,
    inject(faultContext) {
      if (matcherName === "openCase") faultContext.setOrderHandler(commitAndResetConnection);
      faultContext.addInterceptor({
        matches: (statement) => STATEMENT_MATCHERS[matcherName](faultContext, statement),
        dropTarget,
        onIntercept(dropConnection) {
          faultContext.markTriggered();
          onIntercept(dropConnection);
        },
      });
    },
  }));
}

function createApiFault(
  name: string,
  handler: (...args: [...Parameters<OrderHandler>, CrashTool]) => void,
) {
  const inject = (faultContext: FaultContext) =>
    faultContext.setOrderHandler((order, response) => {
      faultContext.markTriggered();
      handler(order, response, faultContext.tool);
    });
  return { name, inject };
}

/** The API commits the order, and then calls `corruptResponse`. */
function createPostCommitFault(
  name: string,
  corruptResponse: (response: Parameters<OrderHandler>[1]) => void,
) {
  return createApiFault(name, (order, response) => {
    commitOrder(order);
    corruptResponse(response);
  });
}

const writePartialBody = (response: Parameters<OrderHandler>[1], then?: () => void) =>
  response.writeHead(201, { "content-type": "application/json" }).write('{"num', then);

/** Each fault blocks a write at one step until its server is killed. */
export const KILL_FAULTS: Fault[] = [
  ...createDatabaseFaults("kill", () => undefined),
  createPostCommitFault("kill: sent, not answered", () => undefined),
];

export const DOUBLE_CONFIRM = createApiFault("confirm at both servers at once", acceptOrder);

export const NON_KILL_FAULTS: Fault[] = [
  ...createDatabaseFaults("database dropped", (dropConnection) => dropConnection()),
  createApiFault("reset: not written", (_, response) => response.socket?.resetAndDestroy()),
  createApiFault("reset: written", commitAndResetConnection),
  createPostCommitFault("reset: in the body", (response) =>
    writePartialBody(response, () => response.destroy()),
  ),
  createApiFault("stall: not written", () => undefined),
  createPostCommitFault("stall: written", () => undefined),
  createPostCommitFault("stall: in the body", writePartialBody),
  createApiFault("stall: written after the timeout", (order, _, tool) =>
    commitOrder(order, getMaxWriteDelayMs(tool)),
  ),
  createApiFault("504: written later", (order, response, tool) => {
    commitOrder(order, getMaxWriteDelayMs(tool));
    sendJson(response, 504);
  }),
  createPostCommitFault("garbled: not HTTP", (response) =>
    response.socket?.end("\x00\x01 nonsense\r\n\r\n"),
  ),
  createPostCommitFault("garbled: not JSON", (response) => response.writeHead(200).end("<html>")),
  createPostCommitFault("garbled: wrong shape", (response) =>
    sendJson(response, 200, { other: 1 }),
  ),
  createPostCommitFault("500: written", (response) => sendJson(response, 500)),
  createApiFault("500: not written", (_, response) => sendJson(response, 500)),
  createPostCommitFault("408: written", (response) => sendJson(response, 408)),
  createApiFault("422: rejected", (_, response) => sendJson(response, 422)),
  DOUBLE_CONFIRM,
];
