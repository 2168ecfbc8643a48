import { writeFile } from "node:fs/promises";
import path from "node:path";
import { SpanStatusCode } from "@opentelemetry/api";
import { afterEach, expect, onTestFinished, vi } from "vitest";
import { redactingSpanProcessor } from "@/lib/platform/telemetry/span-redaction";
import { startTracing } from "@/lib/platform/telemetry/start-tracing";
import {
  API_KEY,
  buildKennelYaml,
  ENV,
  ROOMS,
  STAY_INPUT,
} from "@/tests/connectors/tool-file/fixtures";
import { createJsonResponder, resetConnection, startFakeApi } from "@/tests/support/fake-api";
import { test } from "@/tests/support/fixtures";
import { createSignedInClient } from "@/tests/support/http-client";
import { startServer } from "@/tests/support/server";
import { createTestUser } from "@/tests/support/sign-up";
import { createTemporaryDirectory } from "@/tests/support/temporary-directory";
import { waitUntil } from "@/tests/support/wait-until";

const SENSITIVE_VALUE = "private-4417";

afterEach(() => vi.unstubAllEnvs());

/** The built site with the kennel's tools. One fake is both the kennel and the collector. */
async function startTracedSite(databaseUrl) {
  const api = await startFakeApi();
  api.on("GET /rooms", createJsonResponder({ rooms: ROOMS }));
  api.on("POST /stays", resetConnection);
  api.on("GET /stays/by-key", createJsonResponder({ stay: "S-1" }));
  api.on("POST /v1/traces", createJsonResponder({}));

  const directory = await createTemporaryDirectory();
  onTestFinished(directory.remove);
  const TOOLS_FILE = path.join(directory.path, "tools.yml");
  const tools = buildKennelYaml(({ file }) => {
    for (const { request } of file.tools) request.allow_insecure_http = true;
  });
  await writeFile(TOOLS_FILE, tools.replaceAll("https://api.kennel.example", api.url));

  const env = {
    ...ENV,
    TOOLS_FILE,
    LOG_LEVEL: "info",
    OTEL_EXPORTER_OTLP_ENDPOINT: `${api.url}/`,
    OTEL_EXPORTER_OTLP_PROTOCOL: "http/json",
    OTEL_BSP_SCHEDULE_DELAY: "50",
  };
  const site = await startServer({ databaseUrl, env });
  onTestFinished(site.kill);

  const listExports = () => api.requests("POST /v1/traces").map(({ body }) => body);
  const listSpans = () =>
    listExports()
      .flatMap(({ resourceSpans }) => resourceSpans)
      .flatMap(({ scopeSpans }) => scopeSpans)
      .flatMap((scope) => scope.spans)
      .map((span) => ({
        ...span,
        attributeValues: Object.fromEntries(
          span.attributes.map(({ key, value }) => [key, value.stringValue]),
        ),
      }));
  const waitForSpan = (name) =>
    waitUntil(name, () => listSpans().find((span) => span.name === name));
  return { api, site, listExports, listSpans, waitForSpan };
}

test("a write is traced from its request to its check, with nothing private", async ({
  db,
  database,
}) => {
  const { api, site, listExports, listSpans, waitForSpan } = await startTracedSite(database.url);
  const user = await createTestUser(db, { name: "Robin Okafor" });
  const client = await createSignedInClient(site.url, db, user.id);
  for (const page of [
    `/opt-out/${SENSITIVE_VALUE}`,
    `/sign-in?token=${SENSITIVE_VALUE}`,
    `/${SENSITIVE_VALUE}`,
    `/api/calendar-feed?token=${SENSITIVE_VALUE}`,
  ]) {
    await client.open(page);
  }
  await client.post(
    `/api/opt-out/${SENSITIVE_VALUE}?q=${SENSITIVE_VALUE}`,
    {},
    { referer: `http://x/${SENSITIVE_VALUE}` },
  );
  await client.invoke(SENSITIVE_VALUE);
  await client.confirm(await client.choose(await client.invoke("book_stay", STAY_INPUT), "Garden"));
  await db.job.updateMany({ where: { type: "case_check" }, data: { runAt: new Date(0) } });

  const request = await waitForSpan("POST /api/runtime/confirm");
  const turn = await waitForSpan("turn confirm");
  const { id: executionId } = await db.execution.findFirstOrThrow();
  expect(turn).toMatchObject({
    traceId: request.traceId,
    attributeValues: {
      "duebook.tool": "book_stay",
      "duebook.status": "error",
      "duebook.error": "TOOL_EXECUTION_UNCERTAIN",
    },
  });
  expect(await waitForSpan("send http")).toMatchObject({
    parentSpanId: turn.spanId,
    attributeValues: { "duebook.execution_id": executionId, "duebook.outcome": "unknown" },
  });
  expect(await waitForSpan("check http")).toMatchObject({
    parentSpanId: (await waitForSpan("job case_check")).spanId,
    attributeValues: { "duebook.execution_id": executionId, "duebook.outcome": "found" },
  });
  expect(site.logs.find((line) => line.includes("/api/runtime/confirm"))).toContain(
    `"traceId":"${request.traceId}"`,
  );

  await waitForSpan("POST /api/opt-out/[token]");
  await waitForSpan("GET /opt-out/[token]");
  await waitForSpan("GET /api/calendar-feed");
  expect(site.logs).toContainEqual(expect.stringContaining("/api/calendar-feed"));
  const sent = JSON.stringify([listExports(), site.logs]);
  const cookies = [...client.cookies.values()];
  for (const text of [
    SENSITIVE_VALUE,
    API_KEY,
    STAY_INPUT.dog,
    user.name,
    user.email,
    ...cookies,
  ]) {
    expect(sent).not.toContain(text);
  }
  expect(api.requests("POST /stays")[0].headers).not.toHaveProperty("traceparent");
  // The timer has ticked by now. Only requests, jobs and Next's start-up began a trace.
  const roots = listSpans().filter(({ parentSpanId }) => !parentSpanId);
  expect(
    roots.filter(({ name }) => !/^(GET|POST|job |LoadComponents|Instrumentation)/.test(name)),
  ).toEqual([]);
});

test("a failed fetch's span omits its URL and error message", () => {
  const url = `https://id.example/token?code=${SENSITIVE_VALUE}`;
  const retainedAttributes = { "next.span_type": "AppRender.fetch", "http.method": "GET" };
  const span = {
    name: `fetch GET ${url}`,
    instrumentationScope: { name: "next.js" },
    attributes: { ...retainedAttributes, "http.url": url, "next.span_name": `fetch GET ${url}` },
    events: [{ name: "exception", attributes: { "exception.message": SENSITIVE_VALUE } }],
    status: { code: SpanStatusCode.ERROR, message: SENSITIVE_VALUE },
  };
  redactingSpanProcessor.onEnd(span);
  expect(JSON.stringify(span)).not.toContain(SENSITIVE_VALUE);
  expect(span).toMatchObject({
    attributes: retainedAttributes,
    status: { code: SpanStatusCode.ERROR },
  });
});

test("an unsupported protocol is rejected only if a collector is configured", async () => {
  vi.stubEnv("OTEL_EXPORTER_OTLP_PROTOCOL", "grpc");
  await expect(startTracing()).resolves.toBeUndefined();
  vi.stubEnv("OTEL_EXPORTER_OTLP_ENDPOINT", (await startFakeApi()).url);
  await expect(startTracing()).rejects.toThrow("OTEL_EXPORTER_OTLP_PROTOCOL must be http/protobuf");
});
