/** Long enough that a busy machine seldom times out a send that was meant to succeed. */
const TIMEOUT_MS = 2_000;

export interface CrashTool {
  id: string;
  canLookUp: boolean;
  settleMs?: number;
}

/** A case's first check runs after 5 s, when a 404 is conclusive for the first tool only. */
export const TOOLS: CrashTool[] = [
  { id: "settles_before_first_check", canLookUp: true, settleMs: 3_000 },
  { id: "settles_after_first_check", canLookUp: true, settleMs: 10_000 },
  { id: "look_up_only", canLookUp: true },
  { id: "no_look_up", canLookUp: false },
];

/** The longest commit delay that the tool's `settleMs` permits. */
export function getMaxWriteDelayMs({ settleMs }: CrashTool) {
  return settleMs ?? 10_000;
}

/** As JSON, which is also YAML. */
export function buildToolFile(apiUrl: string) {
  const lookup = { url: `${apiUrl}/orders/by-key/{key}` };
  const tools = TOOLS.map(({ id, canLookUp, settleMs }) => ({
    id,
    tool: {
      title: "Place an order",
      description: "Places an order.",
      input_schema: {
        type: "object",
        properties: { item: { type: "string" } },
        required: ["item"],
      },
    },
    request: {
      method: "POST",
      url: `${apiUrl}/orders`,
      allow_insecure_http: true,
      timeout_ms: TIMEOUT_MS,
      idempotency: { header: "Idempotency-Key" },
      // An open circuit breaker would reject requests before they reach their faults.
      circuit_breaker: { threshold: 100, reset_ms: 100 },
      map: { body: { item: "$.item", customer: { source: "session", path: "$.user.email" } } },
    },
    response: { output_schema: { type: "object", required: ["number"] } },
    reconcile: canLookUp ? { lookup, settle_ms: settleMs } : undefined,
  }));
  return JSON.stringify({ version: "2", tools });
}
