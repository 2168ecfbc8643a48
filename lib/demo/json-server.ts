import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";

export type JsonServerResponse = { status: number; body?: unknown } | "hang_up";

/** Listens on `port`, or on any free port if it is in use. Responds 400 if `handleRequest` rejects. */
export async function startJsonServer(
  handleRequest: (request: IncomingMessage) => Promise<JsonServerResponse>,
  port = 0,
): Promise<{ port: number; stop: () => Promise<void> }> {
  const server = createServer((request, response) => {
    void handleRequest(request)
      .catch((): JsonServerResponse => ({
        status: 400,
        body: { error: { message: "Bad request." } },
      }))
      .then((result) => {
        if (result === "hang_up") return response.destroy();
        const headers = { "content-type": "application/json" };
        return response.writeHead(result.status, headers).end(JSON.stringify(result.body ?? {}));
      });
  });
  const listen = (listenPort: number): Promise<unknown> =>
    once(server.listen(listenPort, "127.0.0.1"), "listening");
  await listen(port).catch(() => listen(0));
  return {
    port: (server.address() as AddressInfo).port,
    stop: () => server[Symbol.asyncDispose](),
  };
}
