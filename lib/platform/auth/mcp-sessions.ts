import { createHash, createHmac, randomBytes } from "node:crypto";
import type { CallActor } from "@/lib/platform/context/actor";
import { deriveKey } from "@/lib/platform/crypto/encryptor";
import { HOUR_MS, SECOND_MS, toEpochSeconds } from "@/lib/shared/time/units";
import { isSameSecret } from "./bearer-token";
import { createCallActor } from "./create-actor";

/** Exceeds a call's duration, so the token never changes mid-call. Grants expire sooner. */
export const MCP_SESSION_TTL_MS = HOUR_MS;

/** A model must copy the token, so the three parts total 36 base64url characters. */
const NONCE_BYTES = 10;
const EXPIRY_BYTES = 5;
const TAG_BYTES = 12;
const SIGNED_BYTES = NONCE_BYTES + EXPIRY_BYTES;

/**
 * MCP has no call id, so a signed `session` token that the agent sends back identifies the call.
 */
interface McpCall {
  session: string;
  actor: CallActor;
}

export interface McpSessionCodec {
  begin(now: number): McpCall;
  /** Null if `session` has an invalid signature or has expired. */
  resume(session: string, now: number): McpCall | null;
}

export function createMcpSessionCodec(secret: string): McpSessionCodec {
  const key = deriveKey(secret, "mcp-session");

  function toMcpCall(payload: Buffer): McpCall {
    const tag = createHmac("sha256", key).update(payload).digest().subarray(0, TAG_BYTES);
    // A hash, because staff see `id` and must not be able to derive the token from it.
    const id = createHash("sha256").update(payload).digest("hex").slice(0, 32);
    return {
      session: Buffer.concat([payload, tag]).toString("base64url"),
      actor: createCallActor({ id, channel: "mcp" }),
    };
  }

  return {
    begin(now) {
      const payload = randomBytes(SIGNED_BYTES);
      const expiresAtSeconds = toEpochSeconds(now + MCP_SESSION_TTL_MS);
      payload.writeUIntBE(expiresAtSeconds, NONCE_BYTES, EXPIRY_BYTES);
      return toMcpCall(payload);
    },
    resume(session, now) {
      const payload = Buffer.from(session, "base64url").subarray(0, SIGNED_BYTES);
      const call = toMcpCall(payload);
      if (!isSameSecret(session, call.session)) return null;
      return payload.readUIntBE(NONCE_BYTES, EXPIRY_BYTES) * SECOND_MS > now ? call : null;
    },
  };
}
