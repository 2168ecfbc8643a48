import { z } from "zod";
import { createDispatcher, sendRequestOnce } from "@/lib/connectors/http/send-request";
import type { Dialer } from "@/lib/features/outreach";
import { getStudioSessionId } from "@/lib/platform/auth/studio/authenticate-studio";
import type { DbClient } from "@/lib/platform/db/client";
import { SECOND_MS } from "@/lib/shared/time/units";
import { upsertCall } from "./upsert-call";

export interface JambonzConfig {
  url: string;
  apiKey: string;
  accountSid: string;
  applicationSid: string;
  from: string;
  agentId: string;
}

/** jambonz responds when dialing starts, without waiting for an answer. */
const REQUEST_LIMITS = { timeoutMs: 15 * SECOND_MS, maxBytes: 64 * 1024, mayStart: () => true };

const CreateCallResponse = z.object({ sid: z.string().min(1) });

function parseCallSid(body: Buffer): string | null {
  try {
    return CreateCallResponse.parse(JSON.parse(body.toString())).sid;
  } catch {
    return null;
  }
}

export function createJambonzDialer(
  jambonz: JambonzConfig,
  db: DbClient,
  clock: () => number,
): Dialer {
  const dispatcher = createDispatcher();
  const url = new URL(`${jambonz.url}/v1/Accounts/${encodeURIComponent(jambonz.accountSid)}/Calls`);
  const headers = { authorization: `Bearer ${jambonz.apiKey}`, "content-type": "application/json" };
  return async ({ to, businessName, customerName }) => {
    const body = JSON.stringify({
      application_sid: jambonz.applicationSid,
      from: jambonz.from,
      to: { type: "phone", number: to },
      // Anyone may answer, so the agent gets no account data before verification.
      tag: {
        agent_id: jambonz.agentId,
        env_vars: { business_name: businessName, customer_name: customerName },
      },
    });
    const reply = await sendRequestOnce(
      dispatcher,
      { method: "POST", url, headers, body },
      REQUEST_LIMITS,
    );
    if (reply.kind === "unsent") return { outcome: "not_placed", reason: "dialer_unreachable" };
    if (reply.kind === "status") {
      const isRejected = reply.status >= 400 && reply.status < 500 && reply.status !== 408;
      const outcome = isRejected ? "not_placed" : "unknown";
      return { outcome, reason: `dialer_http_${reply.status}` };
    }
    const sid = reply.kind === "success" ? parseCallSid(reply.body) : null;
    if (sid === null) return { outcome: "unknown", reason: "dialer_response_invalid" };

    // `number` links the call to the account, even without Studio's optional events.
    const callId = getStudioSessionId(sid);
    await upsertCall(db, callId, clock(), { direction: "outbound", number: to });
    return { outcome: "placed", callId };
  };
}
