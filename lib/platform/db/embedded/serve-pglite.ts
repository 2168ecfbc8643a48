import { createServer, type Socket } from "node:net";
import type { PGlite } from "@electric-sql/pglite";
import { Mutex, type MutexInterface } from "async-mutex";
import { listenOnSocket } from "./listen-on-socket";
import { readProtocolRequests } from "./read-protocol-requests";

const SYNC = Buffer.from([0x53, 0, 0, 0, 4]);
/** The length and the code with which a CancelRequest begins. */
const CANCEL_REQUEST = Buffer.from("0000001004d2162e", "hex");

/**
 * Multiplexes connections onto PGlite's single session, and returns a stop function. A connection
 * holds the mutex for a whole statement or transaction. The pglite-socket package locks per message
 * instead, so one connection's Bind can follow another's Parse.
 */
export async function servePglite(
  pglite: PGlite,
  socketPath: string,
): Promise<() => Promise<void>> {
  const mutex = new Mutex();
  const connections = new Map<Socket, Promise<void>>();
  const server = createServer((socket) => {
    connections.set(
      socket,
      serveConnection(socket, pglite, mutex).finally(() => connections.delete(socket)),
    );
  });
  const stopListening = await listenOnSocket(server, socketPath);

  return async () => {
    for (const socket of connections.keys()) socket.destroy();
    await Promise.all([stopListening(), ...connections.values()]);
  };
}

async function serveConnection(socket: Socket, pglite: PGlite, mutex: Mutex): Promise<void> {
  let releaseMutex: MutexInterface.Releaser | undefined;
  try {
    for await (const request of readProtocolRequests(socket)) {
      // PGlite runs a statement synchronously, so there is never one to cancel.
      if (request.bytes.subarray(0, CANCEL_REQUEST.length).equals(CANCEL_REQUEST)) break;
      releaseMutex ??= await mutex.acquire();
      // The client timed out while it waited for the mutex, so its statement must not run.
      if (!socket.writable) break;
      socket.write(await executeRequest(pglite, request.bytes));
      if (request.isPartial || pglite.isInTransaction()) continue;
      releaseMutex();
      releaseMutex = undefined;
    }
  } catch {
    // Closes the connection, as PostgreSQL does after a fatal error.
    socket.destroy();
  }
  if (releaseMutex) {
    // The client disconnected with the mutex held. After an error, ROLLBACK is ignored until Sync.
    await executeRequest(pglite, SYNC);
    await pglite.exec("ROLLBACK");
    releaseMutex();
  }
}

async function executeRequest(pglite: PGlite, request: Buffer): Promise<Buffer> {
  const parts: Buffer[] = [];
  // Each part is a view of PGlite's memory, which the next one overwrites, so it is copied.
  await pglite.execProtocolRawStream(request, {
    onRawData: (part) => parts.push(Buffer.from(part)),
  });
  return Buffer.concat(parts);
}
