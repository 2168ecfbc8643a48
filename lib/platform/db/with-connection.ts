import pg from "pg";
import { SetupError } from "@/lib/platform/config/environment";
import { isDatabaseUnavailable } from "./classify-database-error";
import { toClientConfig, type ConnectionTarget } from "./connection-target";

/** Allows for a hosted database's cold start. */
const CONNECT_TIMEOUT_MS = 15_000;

const HINTS_BY_SQLSTATE: Partial<Record<string, string>> = {
  "28P01": "Check the user and the password. In a URL, write @ as %40, / as %2F and # as %23.",
  "28000": "Check that the server admits this user from here. It may need ?sslmode=verify-full.",
  "34000": "A later backup took over: the embedded database makes one at a time.",
  "3D000": "Create the database, or correct its name.",
  "42501": "Connect as the database's owner.",
  "53100": "Free space on the database's disk.",
};

function getConnectionErrorHint({ message, code = "" }: NodeJS.ErrnoException): string {
  if (/password/i.test(message)) code = "28P01";
  if (/certificate/i.test(message))
    return "Set DATABASE_CA_CERT to the provider's CA certificate, and use the host name that the server's certificate has.";
  return (
    HINTS_BY_SQLSTATE[code] ??
    "Check the host, the port and sslmode, and that PostgreSQL is running."
  );
}

async function openConnection(target: ConnectionTarget): Promise<pg.Client> {
  let client: pg.Client | undefined;
  try {
    client = new pg.Client({
      ...toClientConfig(target),
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    });
    // A connection error also rejects the pending query, which reports it.
    client.on("error", () => undefined);
    await client.connect();
    return client;
  } catch (error) {
    // An aborted authentication leaves the socket open, which would keep the process alive.
    void client?.end();
    // A host with several addresses fails with an AggregateError, which has a code but no message.
    const cause = error as NodeJS.ErrnoException;
    throw new SetupError(
      `DATABASE_URL: cannot reach the database (${cause.message || String(cause.code)}). ` +
        getConnectionErrorHint(cause),
    );
  }
}

/**
 * Runs `work` on a new connection. Database errors become a `SetupError` that names `operation`.
 */
export async function withConnection<T>(
  target: ConnectionTarget,
  operation: string,
  work: (client: pg.Client) => Promise<T>,
): Promise<T> {
  const client = await openConnection(target);
  try {
    return await work(client);
  } catch (error) {
    const isOutage = !(error instanceof SetupError) && isDatabaseUnavailable(error);
    if (!isOutage && !(error instanceof pg.DatabaseError)) throw error;
    const { message, code = "" } = error as NodeJS.ErrnoException;
    const hint = HINTS_BY_SQLSTATE[code] ?? (isOutage ? "Try again when it is back." : "");
    throw new SetupError(`Cannot ${operation} the database (${message}). ${hint}`.trim());
  } finally {
    // Closing rolls back any open transaction.
    await client.end();
  }
}
