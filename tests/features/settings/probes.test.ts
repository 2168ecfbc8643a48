import { expect, onTestFinished, test } from "vitest";
import { createChatModel } from "@/lib/channels/chat/model/create-chat-model";
import { createModelProbes } from "@/lib/channels/chat/model/model-probes";
import { createApiProbe } from "@/lib/connectors/http/api-probe";
import { checkOidcIssuer } from "@/lib/features/settings/status/check-oidc-issuer";
import { createToolCatalog } from "@/lib/runtime/tools/tool-catalog";
import { serveHttp } from "@/tests/support/serve-http";

async function serveStatus(status: number) {
  const requests: string[] = [];
  const { url, stop } = await serveHttp((request, response) => {
    requests.push(`${request.method} ${request.url}`);
    response.writeHead(status).end('{"error":{"message":"Bad key sk-123"}}');
  });
  onTestFinished(() => void stop());
  return { url, requests };
}

test.each([
  [404, true],
  [503, false],
])("an API that responds %i to HEAD is healthy: %s", async (status, ok) => {
  const { url, requests } = await serveStatus(status);
  expect(await createApiProbe(url).test()).toMatchObject({ ok });
  expect(requests).toEqual(["HEAD /"]);
});

test("a model's error is reported without its response body", async () => {
  const { url } = await serveStatus(401);
  const model = createChatModel({
    MODEL_PROVIDER: "compatible",
    MODEL_NAME: "m",
    MODEL_BASE_URL: url,
    MODEL_TIMEOUT_MS: 5000,
  });
  expect(
    await createModelProbes(model, createToolCatalog([]), { planCounts: [] })[0].test(),
  ).toEqual({
    ok: false,
    text: "It gave no usable answer (HTTP 401).",
  });
});

test("a multi-tenant Entra issuer is rejected, and the tenant ID is asked for", async () => {
  const { url, stop } = await serveHttp((_request, response) => {
    const endpoints = {
      authorization_endpoint: `${url}/authorize`,
      token_endpoint: `${url}/token`,
    };
    response.end(JSON.stringify({ issuer: `${url}/{tenantid}/v2.0`, ...endpoints }));
  });
  onTestFinished(() => void stop());
  expect(await checkOidcIssuer(`${url}/common/v2.0`)).toEqual({
    ok: false,
    text: expect.stringContaining("Directory (tenant) ID"),
  });
});
