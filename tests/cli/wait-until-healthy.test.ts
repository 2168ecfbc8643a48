import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, test } from "vitest";
import { waitUntilHealthy } from "@/lib/cli/run-web-server";

/** Waits for a server whose first `failureCount` responses have status 503. */
async function waitForServer(failureCount: number) {
  let requestCount = 0;
  await using server = createServer((_request, response) => {
    response.writeHead(requestCount++ < failureCount ? 503 : 200, { connection: "close" });
    response.end("body");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  return await waitUntilHealthy({ HOST: "127.0.0.1", PORT: port }, new AbortController().signal);
}

test("start-up continues after a failed health check", async () => {
  expect(await waitForServer(1)).toBe(true);
});

test("start-up reports the response if every health check fails", async () => {
  await expect(waitForServer(Infinity)).rejects.toThrow("/api/health returned HTTP 503 body");
});
