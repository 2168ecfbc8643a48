import { z } from "zod/mini";

export interface LiveState {
  /** A change token. */
  token: string;
  inboxCount: number;
}

export type ConnectionState = "connected" | "offline" | "signed_out";

const PollResponse = z.object({
  token: z.string(),
  hasChanged: z.boolean(),
  inboxCount: z.optional(z.number()),
});

/** Long enough for a cold start on a serverless host. */
const POLL_TIMEOUT_MS = 10_000;

export interface PollResult extends LiveState {
  connection: ConnectionState;
  hasChanged: boolean;
}

/** Never rejects. A failure keeps `previous`, so the next poll reports every change since it. */
export async function pollChanges(previous: LiveState): Promise<PollResult> {
  const unchanged = { token: previous.token, inboxCount: previous.inboxCount, hasChanged: false };
  try {
    const response = await fetch(`/api/staff/live?token=${encodeURIComponent(previous.token)}`, {
      headers: { accept: "application/json" },
      signal: AbortSignal.timeout(POLL_TIMEOUT_MS),
    });
    if ([401, 403].includes(response.status)) return { ...unchanged, connection: "signed_out" };
    const body = PollResponse.parse(await response.json());
    const { token, inboxCount = previous.inboxCount } = body;
    const hasChanged = body.hasChanged || inboxCount !== previous.inboxCount;
    return { token, inboxCount, hasChanged, connection: "connected" };
  } catch {
    return { ...unchanged, connection: "offline" };
  }
}
