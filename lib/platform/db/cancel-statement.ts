import type { EventEmitter } from "node:events";
import type { Duplex } from "node:stream";
import pg from "pg";

/** A frozen server never acknowledges a CancelRequest. */
const CANCEL_TIMEOUT_MS = 1_000;

/** The members of pg's `Connection` and `Client` that @types/pg omits. */
interface ProtocolConnection extends EventEmitter {
  stream: Duplex;
  connect(portOrPath: number | string, host?: string): void;
  requestSsl(): void;
  cancel(processId: number, secretKey: number): void;
}
interface BackendClient extends pg.Client {
  processID: number;
  secretKey: number;
  sslNegotiation: "postgres" | "direct";
}

/**
 * Sends a CancelRequest for the statement that `client` is running, and never rejects. pg's own
 * `Client.cancel` neither negotiates TLS nor handles a connection error.
 */
export async function cancelStatement(client: pg.Client): Promise<void> {
  const { host, port, ssl, sslNegotiation, processID, secretKey } = client as BackendClient;
  const options: object = { ssl, sslNegotiation };
  const connection = new pg.Connection(options) as unknown as ProtocolConnection;
  const { promise, resolve } = Promise.withResolvers<unknown>();
  const timer = setTimeout(resolve, CANCEL_TIMEOUT_MS);
  // The server acknowledges by closing the connection.
  connection.on("end", resolve).on("error", resolve);
  connection.on("connect", () => {
    if (ssl && sslNegotiation !== "direct") connection.requestSsl();
  });
  connection.on(ssl ? "sslconnect" : "connect", () => {
    connection.cancel(processID, secretKey);
  });
  if (host.startsWith("/")) connection.connect(`${host}/.s.PGSQL.${port}`);
  else connection.connect(port, host);
  await promise;
  clearTimeout(timer);
  connection.stream.destroy();
}
