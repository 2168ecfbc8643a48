// Written from Studio's documentation, and sharing no code with the server that it tests.
import { createHmac, randomUUID } from "node:crypto";

const WEBHOOK_SECRET = "whsec_for-tests";

export const getToolSecret = (tool: string) => `secret-of-${tool}`;

/** The settings under which a server accepts this client. */
export function buildStudioEnv(tools: string[]) {
  const secrets = tools.map((tool) => [
    `STUDIO_SIGNING_SECRET_${tool.toUpperCase()}`,
    getToolSecret(tool),
  ]);
  return { ...Object.fromEntries(secrets), STUDIO_WEBHOOK_SECRET: WEBHOOK_SECRET };
}

export type SendStudioRequest = (
  target: string,
  sent: { body: string; headers: Record<string, string> },
) => Promise<{ status: number; json: any }>;

interface RequestOverrides {
  query?: string;
  body?: string;
  secret?: string;
  ageSeconds?: number;
  /** An undefined value removes the header. */
  headers?: Record<string, string | undefined>;
}

/** One call, as Studio would make it. */
export function createStudioCall(
  send: SendStudioRequest,
  now: () => number = Date.now,
  sid: string = randomUUID(),
) {
  function post(target: string, signedPrefix: string, secret: string, overrides: RequestOverrides) {
    const { body = "", ageSeconds = 0 } = overrides;
    const t = Math.floor(now() / 1000) - ageSeconds;
    const v1 = createHmac("sha256", overrides.secret ?? secret).update(
      `${t}.${signedPrefix}${body}`,
    );
    const headers = Object.entries({
      "content-type": "application/json",
      "x-studio-signature": `t=${t},v1=${v1.digest("hex")}`,
      "x-studio-timestamp": String(t),
      "x-studio-call-sid": sid,
      ...overrides.headers,
    }).filter(([, value]) => value !== undefined);
    return send(target, { body, headers: Object.fromEntries(headers) });
  }

  function request(name: string, overrides: RequestOverrides = {}) {
    const target = `/api/studio/tools/${name}${overrides.query ?? ""}`;
    return post(target, `POST.${target}.`, getToolSecret(name), overrides);
  }

  /** Returns the tool's reply. Throws unless it has status 200 and at most 2,000 characters. */
  async function tool(name: string, given: object = {}, headers?: RequestOverrides["headers"]) {
    const { status, json } = await request(name, { body: JSON.stringify(given), headers });
    if (status !== 200 || JSON.stringify(json).length > 2000)
      throw new Error(`${name} answered ${status} ${JSON.stringify(json)}`);
    return json;
  }

  const deliver = (sent: object, overrides: RequestOverrides = {}) =>
    post("/api/studio/events", "", WEBHOOK_SECRET, { body: JSON.stringify(sent), ...overrides });

  const event = (name: string, data: object = {}, ts = now()) =>
    deliver({ event: name, call_sid: sid, agent_id: "agent", seq: 1, turn: 0, ts, data });

  return {
    sid,
    sessionId: `phone:${sid}`,
    request,
    tool,
    deliver,
    event,
    from: (from: string) => event("call_start", { direction: "inbound", from, to: "+16175550100" }),
    complete: (result: object = {}) =>
      deliver({ event: "call.completed", call_id: sid, ended_at: null, tools: [], ...result }),
  };
}
