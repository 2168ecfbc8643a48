import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";
import pg from "pg";
import { createStatementParser, type SqlStatement } from "./statement-parser";

type StatementWatcher = (sql: string, values: SqlStatement["values"]) => void;

/** Blocks one connection permanently at the first matching statement. */
export interface StatementInterceptor {
  matches(statement: SqlStatement): boolean;
  /** The message to drop: the statement to the database, or the response to the client. */
  dropTarget: "statement" | "response";
  onIntercept(dropConnection: () => void): void;
}

/** Starts a loopback TCP proxy to `databaseUrl`, which can record or intercept statements. */
export async function startDatabaseProxy(databaseUrl: string) {
  const { host, port } = new pg.Client(databaseUrl);
  const target = host.startsWith("/") ? { path: `${host}/.s.PGSQL.${port}` } : { host, port };
  const sockets = new Set<Socket>();
  const watchers = new Set<StatementWatcher>();
  const interceptors = new Set<StatementInterceptor>();

  function relay(client: Socket, upstream: Socket) {
    let isBlocked = false;
    const applyInterceptor = (interceptor: StatementInterceptor) => {
      const report = () => interceptor.onIntercept(() => client.destroy());
      interceptors.delete(interceptor);
      isBlocked = interceptor.dropTarget === "statement";
      if (isBlocked) report();
      else upstream.unpipe(client).once("data", report).resume();
    };
    const forward = createStatementParser((message, statement) => {
      if (statement) for (const watcher of watchers) watcher(statement.sql, statement.values);
      const interceptor = statement && [...interceptors].find((each) => each.matches(statement));
      if (interceptor) applyInterceptor(interceptor);
      if (!isBlocked) upstream.write(message);
    });
    client.on("data", (chunk) => {
      upstream.cork();
      forward(chunk);
      upstream.uncork();
    });
    upstream.pipe(client);
  }

  const server = createServer({ noDelay: true }, (client) => {
    const upstream = connect({ ...target, noDelay: true });
    relay(client, upstream);
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ] as const) {
      sockets.add(from);
      from.on("error", () => undefined);
      from.on("close", () => {
        sockets.delete(from);
        to.destroy();
      });
    }
  });
  const listen = (at: number) => once(server.listen(at, "127.0.0.1"), "listening");
  await listen(0);
  const proxyPort = (server.address() as AddressInfo).port;

  /** Destroys every connection, and stops listening until `resume` is called. */
  function stop() {
    server.close();
    for (const socket of sockets) socket.destroy();
  }

  /** Calls `watcher` with each statement, before the database gets it, while `work` runs. */
  async function watch<T>(watcher: StatementWatcher, work: () => Promise<T>) {
    watchers.add(watcher);
    return work().finally(() => watchers.delete(watcher));
  }

  async function recordStatements(work: () => Promise<unknown>) {
    const statements: string[] = [];
    await watch((sql) => statements.push(sql), work);
    return statements;
  }

  const address = { host: `127.0.0.1:${proxyPort}`, search: "sslmode=disable" };
  const { href: url } = Object.assign(new URL(databaseUrl), address);
  return { url, stop, resume: () => listen(proxyPort), watch, recordStatements, interceptors };
}
