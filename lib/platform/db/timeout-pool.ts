// The timeout is enforced by the client. A frozen server cannot enforce `statement_timeout`, and
// behind PgBouncer that setting would have to be sent again in every transaction. pg's
// `query_timeout` leaves the statement running and can drop a queued ROLLBACK.
import { AsyncLocalStorage } from "node:async_hooks";
import pg from "pg";
import { createSingleton } from "@/lib/shared/singleton";
import { cancelStatement } from "./cancel-statement";

type Callback = (...results: unknown[]) => void;

export class QueryTimeoutError extends Error {
  override name = "QueryTimeoutError";
  readonly code = "QUERY_TIMEOUT";

  constructor(timeoutMs: number) {
    super(`The database did not answer a statement within ${timeoutMs} ms`);
  }
}

const getTimeoutOverride = createSingleton("query timeout", () => new AsyncLocalStorage<number>());

/** Applies `timeoutMs` to each statement that `work` runs. */
export function withQueryTimeout<T>(timeoutMs: number, work: () => Promise<T>): Promise<T> {
  // Prisma's promises are lazy, so the result is awaited inside the context.
  return getTimeoutOverride().run(timeoutMs, async () => await work());
}

interface TimeoutConfig extends pg.PoolConfig {
  queryTimeoutMs: number;
}

class TimeoutClient extends pg.Client {
  timeoutOverrideMs: number | undefined;
  readonly #defaultTimeoutMs: number;
  #isAborting = false;

  constructor(config?: pg.ClientConfig) {
    super(config);
    // The pool passes its own options to each client.
    this.#defaultTimeoutMs = (config as TimeoutConfig).queryTimeoutMs;
  }

  /** The pool passes a callback, and Prisma's transactions await a promise. */
  override query(...parameters: unknown[]): never {
    const query = super.query.bind(this) as (...all: unknown[]) => Promise<unknown>;
    const callback = parameters.at(-1);
    if (typeof callback !== "function") {
      return query(...parameters).finally(this.#startTimer()) as never;
    }
    const stopTimer = this.#startTimer();
    return query(...parameters.slice(0, -1), (...results: unknown[]) => {
      stopTimer();
      (callback as Callback)(...results);
    }) as never;
  }

  #startTimer(): () => void {
    const timeoutMs = this.timeoutOverrideMs ?? this.#defaultTimeoutMs;
    let immediate: NodeJS.Immediate | undefined;
    const timer = setTimeout(() => {
      // Timers run before I/O, so after a blocked event loop the response may be waiting unread.
      immediate = setImmediate(() => void this.#abort(new QueryTimeoutError(timeoutMs)));
    }, timeoutMs).unref();
    return () => {
      clearTimeout(timer);
      clearImmediate(immediate);
    };
  }

  /** Fails every pending statement. The pool discards the client, and the server rolls back. */
  async #abort(error: QueryTimeoutError): Promise<void> {
    if (this.#isAborting) return;
    this.#isAborting = true;
    const { stream } = this.connection;
    // A late response must not release the client, or the cancellation could hit its next statement.
    stream.pause();
    // A backend that waits for a lock does not notice a closed socket, and PgBouncer forwards a
    // CancelRequest only while its client is still connected.
    await cancelStatement(this);
    stream.destroy(error);
  }
}

type ConnectCallback = Parameters<pg.Pool["connect"]>[0];

/** A pool in which every statement is answered, or fails with `QueryTimeoutError`, in bounded time. */
export class TimeoutPool extends pg.Pool {
  constructor(config: TimeoutConfig) {
    super({ ...config, Client: TimeoutClient });
  }

  override connect(): Promise<pg.PoolClient>;
  override connect(callback: ConnectCallback): void;
  override connect(callback?: ConnectCallback): Promise<pg.PoolClient> | undefined {
    // Read now: a queued checkout completes in the async context of whoever released the client.
    const timeoutOverrideMs = getTimeoutOverride().getStore();
    if (!callback) {
      return super.connect().then((client) => Object.assign(client, { timeoutOverrideMs }));
    }
    super.connect((error, client, release) => {
      callback(error, client && Object.assign(client, { timeoutOverrideMs }), release);
    });
    return undefined;
  }
}
