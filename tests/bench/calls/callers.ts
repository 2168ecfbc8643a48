import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { getSigningSecretVariable } from "@/lib/platform/auth/studio/studio-secrets";
import { createSignatureHeader } from "@/lib/platform/auth/studio/studio-signature";
import { LAST_NAME, type SeededAccount } from "./seed-accounts";

export const TOOLS = ["verify_identity", "record_agreement"] as const;
export type ToolName = (typeof TOOLS)[number];

/** Runs one request, to time it or to capture its statements. */
export type RequestObserver = <T>(tool: ToolName, request: () => Promise<T>) => Promise<T>;

/** Makes one call, which verifies `account` and records a payment plan. */
export type Caller = (account: SeededAccount, observe: RequestObserver) => Promise<void>;

export interface Statement {
  sql: string;
  values: (string | null)[];
}

/** The SQL statements of one call, by tool. */
export type Recording = { account: SeededAccount } & Record<ToolName, Statement[]>;

const SECRET = "a-secret-for-the-bench-and-for-nothing-else";

export const CREDENTIALS = Object.fromEntries(
  ["MCP_TOKEN", ...TOOLS.map(getSigningSecretVariable)].map((name) => [name, SECRET]),
);

function buildToolArguments(tool: ToolName, { account_last4, zip }: SeededAccount): object {
  return tool === "verify_identity"
    ? { account_last4, zip, last_name: LAST_NAME }
    : { plan: "3_payments" };
}

async function sendJson(url: string, body: string, headers = {}, method = "POST") {
  const response = await fetch(url, {
    method,
    body,
    headers: { "content-type": "application/json", ...headers },
  });
  const text = await response.text();
  assert(response.ok, `${url} answered ${response.status}: ${text}`);
  return JSON.parse(text);
}

export function createHttpCaller(url: string): Caller {
  return async (account, observe) => {
    const callSid = randomUUID();
    for (const tool of TOOLS) {
      const [target, body] = [
        `/api/studio/tools/${tool}`,
        JSON.stringify(buildToolArguments(tool, account)),
      ];
      const signature = createSignatureHeader(
        SECRET,
        { route: { method: "POST", target }, body },
        Date.now(),
      );
      const headers = { "x-studio-signature": signature, "x-studio-call-sid": callSid };
      const reply = await observe(tool, () => sendJson(url + target, body, headers));
      assert(reply.verified ?? reply.recorded, reply.next_step);
    }
  };
}

/** Uses plain JSON-RPC, so that client overhead is equal for every channel. */
export function createMcpCaller(url: string): Caller {
  const headers = {
    authorization: `Bearer ${SECRET}`,
    accept: "application/json, text/event-stream",
    "mcp-protocol-version": "2025-06-18",
  };
  return async (account, observe) => {
    let session: string | undefined;
    for (const tool of TOOLS) {
      const params = { name: tool, arguments: { ...buildToolArguments(tool, account), session } };
      const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params });
      const { result } = await observe(tool, () => sendJson(`${url}/api/mcp`, body, headers));
      const reply = JSON.parse(result.content[0].text);
      assert(reply.verified ?? reply.recorded, reply.next_step);
      session = reply.session;
    }
  };
}

/** Matches the UUIDs, hashes and references that must be unique per call. */
const UNIQUE_VALUE_PATTERN = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|^[\w-]{43}$|AGR-\w+/g;

/** Replays `recording` on the baseline app, with another account and new unique values. */
export function createReplayCaller(url: string, databaseUrl: string, recording: Recording): Caller {
  const recordedAccount = recording.account;
  return async (account, observe) => {
    const prefix = randomUUID().slice(0, 8);
    const exact = {
      [recordedAccount.zip]: account.zip,
      [recordedAccount.account_last4]: account.account_last4,
    };
    const adapt = (value: string): string =>
      exact[value] ??
      value
        .replace(UNIQUE_VALUE_PATTERN, `${prefix}$&`)
        .replaceAll(recordedAccount.id, account.id)
        .replaceAll(`zip:${recordedAccount.zip}`, `zip:${account.zip}`);
    for (const tool of TOOLS) {
      const statements = recording[tool].map(({ sql, values }) => ({
        sql,
        values: values.map((value) => value && adapt(value)),
      }));
      await sendJson(url, JSON.stringify({ databaseUrl, statements }), {}, "PUT");
      const body = JSON.stringify(buildToolArguments(tool, account));
      const { rowCounts } = await observe(tool, () => sendJson(url, body));
      assert(
        !rowCounts.includes(0),
        `A replayed statement of ${tool} touched no row: ${rowCounts}`,
      );
    }
  };
}
