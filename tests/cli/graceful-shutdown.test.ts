import { once } from "node:events";
import fs from "node:fs";
import type { ServerResponse } from "node:http";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished } from "vitest";
import { buildToolFile } from "../crash/tools";
import { createJsonResponder, startFakeApi } from "../support/fake-api";
import { test } from "../support/fixtures";
import { createSignedInClient } from "../support/http-client";
import { TEST_AUTH_SECRET } from "../support/server";
import { createTestUser } from "../support/sign-up";
import { waitUntil } from "../support/wait-until";
import { createInstallation } from "./fixtures";

/** The API's response delay during shutdown. Try 110000, with a longer --testTimeout. */
const API_DELAY_MS = Number(process.env.STOP_TEST_SLOW_MS ?? 500);

/** Starts a server whose tools have the maximum timeout, and an API that responds on demand. */
async function launchWithSlowApi({ url, db }, settings = {}) {
  const api = await startFakeApi();
  const pendingResponses: ServerResponse[] = [];
  api.on("", (response) => void pendingResponses.push(response));
  const { directory, launch } = await createInstallation();
  const file = JSON.parse(buildToolFile(api.url));
  for (const { request } of file.tools) request.timeout_ms = 120_000;
  fs.writeFileSync(`${directory}/tools.yml`, JSON.stringify(file));
  const env = {
    ...settings,
    DATABASE_URL: url,
    AUTH_SECRET: TEST_AUTH_SECRET,
    TOOLS_FILE: "tools.yml",
  };
  const server = await launch("start", env);
  const client = await createSignedInClient(server.url, db, (await createTestUser(db)).id);
  const { confirmation } = await client.invoke("look_up_only", { item: "A lamp" });
  const isPortClosed = () =>
    fetch(`${server.url}/api/health`).then(
      () => false,
      () => true,
    );
  return {
    waitForApiCall: () => waitUntil("a call to the API", () => pendingResponses.shift()),
    confirm: (signal?: AbortSignal) =>
      client.request("/api/runtime/confirm", {
        method: "POST",
        body: JSON.stringify({ confirmationId: confirmation.id }),
        signal,
      }),
    /** Sends SIGTERM, responds to `call` after the port has closed, and returns the exit code. */
    async stopDuring(call: ServerResponse, duringShutdown?: () => Promise<unknown>) {
      const exited = server.signal("SIGTERM");
      await waitUntil("the port to close", isPortClosed);
      await duringShutdown?.();
      await sleep(API_DELAY_MS);
      createJsonResponder({ number: 1 })(call, undefined!);
      return exited;
    },
  };
}

test("a write in flight completes, responds and is traced", async ({ database, db }) => {
  const collector = await startFakeApi();
  collector.on("POST /v1/traces", createJsonResponder({}));
  const { confirm, waitForApiCall, stopDuring } = await launchWithSlowApi(database, {
    OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
    OTEL_EXPORTER_OTLP_PROTOCOL: "http/json",
  });
  const pendingResponse = confirm();
  expect(await stopDuring(await waitForApiCall())).toBe(0);
  expect((await pendingResponse).json).toMatchObject({ status: "completed" });
  expect(await db.case.count()).toBe(0);
  expect(JSON.stringify(collector.requests()).match(/turn \w+/g)).toContain("turn confirm");
});

test("a write completes after its client disconnects", async ({ database, db }) => {
  const { confirm, waitForApiCall, stopDuring } = await launchWithSlowApi(database);
  const browser = new AbortController();
  const pendingResponse = confirm(browser.signal);
  const call = await waitForApiCall();
  browser.abort();
  await expect(pendingResponse).rejects.toThrow("aborted");
  expect(await stopDuring(call)).toBe(0);
  expect(await db.execution.findMany()).toMatchObject([{ state: "happened" }]);
});

test("a running job completes, and no other is claimed", async ({ database, db }) => {
  const { confirm, waitForApiCall, stopDuring } = await launchWithSlowApi(database);
  const pendingResponse = confirm();
  (await waitForApiCall()).socket!.resetAndDestroy();
  await pendingResponse;
  await db.job.updateMany({ data: { runAt: new Date(0) } });
  const lookUp = await waitForApiCall();
  const { type, subject, payload } = await db.job.findFirstOrThrow();
  const late = { id: "late", type, subject, payload: payload!, runAt: new Date(0) };

  expect(await stopDuring(lookUp, () => db.job.create({ data: late }))).toBe(0);
  expect(await db.execution.findMany()).toMatchObject([{ state: "happened" }]);
  expect(await db.job.findUnique({ where: { id: "late" } })).toMatchObject({ attempts: 0 });
});

test.for(["SIGINT", "SIGTERM"] as const)(
  "%s stops an idle server, despite a preconnected socket",
  async (signal) => {
    const { directory, launch } = await createInstallation("live");
    const server = await launch("start");
    const socket = connect(Number(server.port), "127.0.0.1").on("error", () => undefined);
    onTestFinished(() => void socket.destroy());
    await once(socket, "connect");

    expect(await server.signal(signal)).toBe(0);
    await expect(fetch(`${server.url}/api/health`)).rejects.toThrow("fetch failed");
    expect(fs.readdirSync(`${directory}/data/live/lock`)).toEqual([]);
  },
);
