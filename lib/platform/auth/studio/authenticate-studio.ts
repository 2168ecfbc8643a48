import { createHash } from "node:crypto";
import { getCallSessionId, type CallActor, type Caller } from "@/lib/platform/context/actor";
import { createCallActor } from "../create-actor";
import { getRawRequestTarget } from "./raw-request-target";
import {
  getSigningSecretVariable,
  listStudioSecrets,
  WEBHOOK_SECRET_VARIABLE,
} from "./studio-secrets";
import { isValidSignature } from "./studio-signature";
import { isSimulation } from "./studio-simulation";

export const STUDIO_SIGNATURE_HEADER = "x-studio-signature";
export const STUDIO_CALL_SID_HEADER = "x-studio-call-sid";

interface RawRequest {
  request: Request;
  body: Buffer;
}

/** `callSid` is unsigned and is used in keys and URLs, so one that is not URL-safe is hashed. */
function toStudioCaller(callSid: string): Caller {
  const isUrlSafe = /^[\w-]{1,80}$/.test(callSid);
  const id = isUrlSafe ? callSid : `~${createHash("sha256").update(callSid).digest("base64url")}`;
  return { id, channel: "phone" };
}

/** The id of a call's record and of its runtime session. */
export function getStudioSessionId(callSid: string): string {
  return getCallSessionId(toStudioCaller(callSid));
}

/**
 * Null unless signed with the secret of `toolId`. `caller` is null for Studio's "Test this tool".
 */
export function authenticateToolRequest(
  { request, body }: RawRequest,
  toolId: string,
  now: number,
): { caller: CallActor | null; target: string; isSimulated: boolean } | null {
  const { headers, method } = request;
  const target = getRawRequestTarget(request);
  const secrets = listStudioSecrets(process.env, getSigningSecretVariable(toolId));
  const signed = { route: { method, target }, body };
  if (!isValidSignature(secrets, headers.get(STUDIO_SIGNATURE_HEADER), signed, now)) return null;
  const isSimulated = isSimulation(headers);
  // A simulation has no session, so it needs no call id and must not use a real one.
  const callSid = isSimulated ? "simulation" : headers.get(STUDIO_CALL_SID_HEADER);
  return { caller: callSid ? createCallActor(toStudioCaller(callSid)) : null, target, isSimulated };
}

export function isSignedStudioEvent({ request, body }: RawRequest, now: number): boolean {
  const secrets = listStudioSecrets(process.env, WEBHOOK_SECRET_VARIABLE);
  return isValidSignature(secrets, request.headers.get(STUDIO_SIGNATURE_HEADER), { body }, now);
}
