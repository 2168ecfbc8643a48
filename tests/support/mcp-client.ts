import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { onTestFinished } from "vitest";
import { createMcpEndpoint } from "@/lib/channels/mcp/mcp-endpoint";

export const TEST_MCP_TOKEN = "a-token-for-tests-and-for-nothing-else";

/** The official client, connected for one test. `call` returns the JSON in a reply's text. */
export async function connectMcp(siteUrl: string, { fetch, options }: any = {}) {
  const client = new Client({ name: "tests", version: "1" }, options);
  const requestInit = { headers: { authorization: `Bearer ${TEST_MCP_TOKEN}` } };
  await client.connect(
    new StreamableHTTPClientTransport(new URL("/api/mcp", siteUrl), { requestInit, fetch }),
  );
  onTestFinished(() => client.close());
  async function call(name: string, input = {}) {
    const { content } = await client.callTool({ name, arguments: input });
    return JSON.parse((content[0] as { text: string }).text);
  }
  return { client, call };
}

/** Like `connectMcp`, but calls the in-process `app` directly. */
export function connectMcpInProcess(app, options?) {
  const serve = createMcpEndpoint(app);
  const fetch = async (url, init) =>
    init.method === "POST"
      ? serve(new Request(url, init), JSON.parse(init.body))
      : new Response(null, { status: 405 });
  return connectMcp("https://book.clinic.example", { fetch, options });
}
