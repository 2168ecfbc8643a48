import { once } from "node:events";
import type { Server } from "node:net";
import { promisify } from "node:util";

/** Listens on a Unix socket, and returns a function that closes the server. */
export async function listenOnSocket(
  server: Server,
  socketPath: string,
): Promise<() => Promise<void>> {
  await once(server.listen(socketPath), "listening");
  return promisify(server.close.bind(server));
}
