import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export interface RecordedRequest {
  method: string;
  /** The path and query, exactly as they were sent. */
  url: string;
  headers: IncomingHttpHeaders;
  body: any;
}

export type Responder = (response: ServerResponse, request: RecordedRequest) => void;

export const createJsonResponder =
  (body: unknown, status = 200): Responder =>
  (response) =>
    void response
      .writeHead(status, { "content-type": "application/json" })
      .end(JSON.stringify(body));

export const createRawResponder =
  (body: string | Buffer, status = 200, headers = {}): Responder =>
  (response) =>
    void response.writeHead(status, headers).end(body);

export const resetConnection: Responder = (response) => void response.socket?.resetAndDestroy();

export const suppressResponse: Responder = () => {};

/** Starts a loopback API for one test. It records every request, and responds 404 by default. */
export async function startFakeApi() {
  const received: RecordedRequest[] = [];
  const routes = new Map<string, Responder[]>();
  let connections = 0;

  const server = createServer(async (incoming, response) => {
    const { method = "", url = "", headers } = incoming;
    const body = await text(incoming).catch(() => "");
    const request = { method, url, headers, body: body ? JSON.parse(body) : undefined };
    received.push(request);
    const queue = [...routes].find(([start]) => `${method} ${url}`.startsWith(start))?.[1] ?? [];
    const respond = queue.length > 1 ? queue.shift() : queue[0];
    (respond ?? createJsonResponder({}, 404))(response, request);
  });
  server.on("connection", () => (connections += 1));
  await once(server.listen(0, "127.0.0.1"), "listening");

  async function stop() {
    const closed = new Promise((resolve) => server.close(resolve));
    server.closeAllConnections();
    await closed;
  }
  onTestFinished(stop);

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    server,
    stop,
    connections: () => connections,
    /**
     * Uses `responders` in order for requests that begin with `start` ("GET /cars"). The last
     * repeats.
     */
    on: (start: string, ...responders: Responder[]) => void routes.set(start, responders),
    requests: (start = "") =>
      received.filter(({ method, url }) => `${method} ${url}`.startsWith(start)),
  };
}
