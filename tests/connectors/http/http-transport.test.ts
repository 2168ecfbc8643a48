import dns from "node:dns";
import { once } from "node:events";
import { createServer, type AddressInfo, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createApiClient } from "@/lib/connectors/http/api-client";
import type { HttpRequest } from "@/lib/connectors/http/http-request";
import { createHttpTransport } from "@/lib/connectors/http/http-transport";
import { createApiTokenSigner } from "@/lib/platform/auth/api-token-signer";
import {
  createJsonResponder,
  createRawResponder,
  resetConnection,
  startFakeApi,
  suppressResponse,
} from "@/tests/support/fake-api";

const UNREACHABLE = { kind: "refused", failure: { error: { code: "TOOL_UNREACHABLE" } } };
const RETRY = { attempts: 5, backoffMs: 1, multiplier: 1, jitter: true };

/** Sends a request as the journal does: as plain JSON, without its tool. */
function createRequestSender(url: string, changes: Partial<HttpRequest> = {}, clock = Date.now) {
  const tokens = createApiTokenSigner("secret", "https://a.example", clock);
  const transport = createHttpTransport(createApiClient({ env: {}, tokens }, clock));
  const request: HttpRequest = {
    toolId: "write",
    method: "POST",
    url,
    headers: {},
    body: "{}",
    auth: { type: "none" },
    timeoutMs: 5000,
    maxResponseBytes: 10_000,
    retry: { ...RETRY, attempts: 1 },
    breaker: { threshold: 100, resetMs: 200 },
    hidden: { names: [], paths: [], values: [] },
    ...changes,
  };
  return (deadlineAt = Infinity) =>
    transport.send(JSON.parse(JSON.stringify(request)), { key: "k", deadlineAt });
}

describe("nothing was sent", () => {
  test("when the name does not resolve", async () => {
    const api = await startFakeApi();
    const lookup = vi.spyOn(dns, "lookup").mockImplementation((...args: any[]) => {
      setImmediate(args.at(-1), Object.assign(new Error("no such host"), { code: "ENOTFOUND" }));
    });
    onTestFinished(() => lookup.mockRestore());
    expect(await createRequestSender(api.url.replace("127.0.0.1", "localhost"))()).toMatchObject(
      UNREACHABLE,
    );
    expect(lookup).toHaveBeenCalled();
  });

  test("when the TLS handshake fails", async () => {
    const api = await startFakeApi();
    expect(await createRequestSender(api.url.replace("http:", "https:"))()).toMatchObject(
      UNREACHABLE,
    );
  });

  test("when connecting outlasts the timeout", async () => {
    const sockets: Socket[] = [];
    const silent = createServer((socket) => sockets.push(socket)).listen(0, "127.0.0.1");
    await once(silent, "listening");
    onTestFinished(() => {
      silent.close();
      for (const socket of sockets) socket.destroy();
    });
    const url = `https://127.0.0.1:${(silent.address() as AddressInfo).port}`;
    expect(await createRequestSender(url, { timeoutMs: 100 })()).toMatchObject(UNREACHABLE);
  });

  test("after the deadline", async () => {
    const api = await startFakeApi();
    expect(await createRequestSender(api.url)(Date.now())).toMatchObject(UNREACHABLE);
    expect(api.connections()).toBe(0);
  });

  test("when the deadline passes while connecting, before any timer has fired", async () => {
    const api = await startFakeApi();
    // The clock is read before the attempt, for its timeout, and then on the open connection.
    const clock = vi.fn().mockReturnValueOnce(0).mockReturnValueOnce(0).mockReturnValue(5000);
    expect(await createRequestSender(api.url, {}, clock)(5000)).toMatchObject(UNREACHABLE);
    await sleep(50);
    expect(api.connections()).toBeGreaterThan(0);
    expect(api.requests()).toEqual([]);
  });
});

describe("a keep-alive connection", () => {
  test("is reused, also after a 4xx", async () => {
    const api = await startFakeApi();
    api.on("POST", createJsonResponder({}), createJsonResponder({}, 400), createJsonResponder({}));
    const send = createRequestSender(api.url);
    for (const kind of ["happened", "refused", "happened"]) {
      expect(await send()).toMatchObject({ kind });
      await sleep(10);
    }
    expect(api.connections()).toBe(1);
  });

  test("that the server has just closed is replaced before anything is written", async () => {
    const api = await startFakeApi();
    api.on("POST", createJsonResponder({}));
    const send = createRequestSender(api.url);
    await send();
    await sleep(10);
    api.server.closeAllConnections();
    expect(await send()).toMatchObject({ kind: "happened" });
    expect([api.requests().length, api.connections()]).toEqual([2, 2]);
  });

  test.for([resetConnection, (response) => response.socket.end()])(
    "that closes during a request makes the outcome unknown, and it is not sent again",
    async (closeConnection) => {
      const api = await startFakeApi();
      api.on("POST", createJsonResponder({}), closeConnection, createJsonResponder({}));
      const send = createRequestSender(api.url);
      await send();
      await sleep(10);
      expect(await send()).toMatchObject({ kind: "unknown" });
      await sleep(50);
      expect([api.requests().length, api.connections()]).toEqual([2, 1]);
    },
  );
});

test("the deadline cuts a send short, closes its connection and ends its retries", async () => {
  const api = await startFakeApi();
  let closed;
  api.on("POST", (response) => void (closed = once(response, "close")));
  const startedAt = Date.now();
  expect(await createRequestSender(api.url, { retry: RETRY })(startedAt + 400)).toMatchObject({
    kind: "unknown",
  });
  await closed;
  expect(Date.now() - startedAt).toBeLessThan(3000);
  expect(api.requests()).toHaveLength(1);
});

test("a slowly streamed body is aborted by the timeout", async () => {
  const api = await startFakeApi();
  api.on("POST", (response) => {
    const timer = setInterval(() => response.write(" "), 20);
    response.on("close", () => clearInterval(timer));
  });
  expect(await createRequestSender(api.url, { timeoutMs: 300 })()).toMatchObject({
    reason: expect.stringContaining("in time"),
  });
});

test("the size limit holds after decompression", async () => {
  const api = await startFakeApi();
  const createGzipResponder = (size: number) =>
    createRawResponder(gzipSync(JSON.stringify("x".repeat(size - 2))), 200, {
      "content-encoding": "gzip",
    });
  api.on("POST", createGzipResponder(10_000), createGzipResponder(10_001));
  const send = createRequestSender(api.url);
  expect(await send()).toMatchObject({ kind: "happened" });
  expect(await send()).toEqual({ kind: "unknown", reason: expect.stringContaining("larger than") });
});

test("a 64-bit id keeps its digits, and a byte order mark is ignored", async () => {
  const api = await startFakeApi();
  api.on(
    "POST",
    createRawResponder('\uFEFF[9007199254740993, "\\" 9007199254740993", 0.1234567890123456, 7]'),
  );
  expect(await createRequestSender(api.url)()).toMatchObject({
    output: { data: ["9007199254740993", '" 9007199254740993', 0.1234567890123456, 7] },
  });
});

test("the circuit ignores 4xx, opens on failures, and allows one trial request", async () => {
  const api = await startFakeApi();
  const send = createRequestSender(api.url, {
    breaker: { threshold: 2, resetMs: 300 },
    timeoutMs: 500,
  });
  api.on(
    "POST",
    createJsonResponder({}, 400),
    createJsonResponder({}, 408),
    createJsonResponder({}, 404),
    createJsonResponder({}, 500),
    createJsonResponder({}, 500),
    suppressResponse,
    createJsonResponder({}),
  );
  for (let count = 0; count < 5; count += 1) await send();
  expect(await send()).toMatchObject(UNREACHABLE);
  expect(api.requests()).toHaveLength(5);

  await sleep(350);
  expect(await Promise.all([send(), send()])).toMatchObject([{ kind: "unknown" }, UNREACHABLE]);
  await sleep(350);
  expect(await send()).toMatchObject({ kind: "happened" });
});
