import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { hashSessionToken } from "@/lib/platform/auth/session-token";
import type { Database } from "@/lib/platform/db/client";
import { DAY_MS } from "@/lib/shared/time/units";
import { createTurnClient } from "./runtime-client";

export const SESSION_COOKIE = "authjs.session-token";

export type HttpClient = ReturnType<typeof createHttpClient>;

/** An HTTP client with a cookie jar and runtime turn methods. It does not follow redirects. */
export function createHttpClient(origin: string) {
  const cookies = new Map<string, string>();

  async function request(path: string, init: RequestInit = {}) {
    const cookie = [...cookies].map((pair) => pair.join("=")).join("; ");
    const headers = { cookie, ...init.headers };
    const response = await fetch(origin + path, { redirect: "manual", ...init, headers });
    for (const header of response.headers.getSetCookie()) {
      const [, name = "", value] = /^([^=]+)=([^;]*)/.exec(header) ?? [];
      if (value) cookies.set(name, value);
      else cookies.delete(name);
    }
    const text = await response.text();
    const isJson = response.headers.get("content-type")?.includes("json");
    return {
      status: response.status,
      headers: response.headers,
      location: response.headers.get("location"),
      text,
      json: isJson && text ? JSON.parse(text) : undefined,
    };
  }

  /** Posts JSON. A string is sent as it is. */
  const post = (path: string, body: unknown = {}, headers = {}) =>
    request(path, {
      method: "POST",
      body: typeof body === "string" ? body : JSON.stringify(body),
      headers: { "content-type": "application/json", ...headers },
    });

  /** Posts a form, as a browser would from the page `from`. */
  const submit = (path: string, fields: Record<string, string> = {}, from = "/") =>
    request(path, {
      method: "POST",
      body: new URLSearchParams(fields),
      headers: { accept: "text/html", origin, referer: origin + from },
    });

  async function parseResult(sent: ReturnType<typeof request>) {
    const { status, text, json } = await sent;
    assert.equal(status, 200, text);
    return json;
  }

  const turnClient = createTurnClient(
    (command, input) => parseResult(post(`/api/runtime/${command}`, input)),
    () => parseResult(request("/api/runtime")),
  );
  const open = (path: string) => request(path, { headers: { accept: "text/html" } });
  return { cookies, request, open, post, submit, ...turnClient };
}

/**
 * Creates a session for `userId` directly in the database, and returns a client with its cookie.
 */
export async function createSignedInClient(origin: string, db: Database, userId: string) {
  const sessionToken = randomUUID();
  const expires = new Date(Date.now() + 14 * DAY_MS);
  await db.session.create({ data: { tokenHash: hashSessionToken(sessionToken), userId, expires } });
  const client = createHttpClient(origin);
  client.cookies.set(SESSION_COOKIE, sessionToken);
  return client;
}
