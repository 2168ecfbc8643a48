import { createHmac, timingSafeEqual } from "node:crypto";
import { SECOND_MS, toEpochSeconds } from "@/lib/shared/time/units";

const TOLERANCE_MS = 300 * SECOND_MS;

/** Allows several signatures, and bounds the work for an unauthenticated request. */
const MAX_HEADER_CHARS = 512;

interface Signature {
  /** Unix seconds, kept as the exact string that was signed. */
  timestamp: string;
  digests: Buffer[];
}

/** A tool request's signature covers `route` and `body`. An event's covers only `body`. */
export interface SignedContent {
  route?: { method: string; target: string };
  body: Buffer | string;
}

/** Parses `t=<unix seconds>,v1=<hex>`, in any order. Other schemes are ignored. */
export function parseSignature(header: string | null): Signature | null {
  if (header === null || header.length > MAX_HEADER_CHARS) return null;
  const parts = header.split(",").map((part) => part.trim());
  const listValues = (key: string): string[] =>
    parts.filter((part) => part.startsWith(key)).map((part) => part.slice(key.length));
  const [timestamp, ...otherTimestamps] = listValues("t=");
  const digests = listValues("v1=")
    .filter((hex) => /^[\da-f]{64}$/i.test(hex))
    .map((hex) => Buffer.from(hex, "hex"));
  if (timestamp === undefined || otherTimestamps.length > 0 || !/^\d{1,12}$/.test(timestamp))
    return null;
  return digests.length > 0 ? { timestamp, digests } : null;
}

function computeDigest(secret: string, timestamp: string, { route, body }: SignedContent): Buffer {
  const prefix = route ? `${timestamp}.${route.method}.${route.target}.` : `${timestamp}.`;
  // Node decodes the request line as Latin-1, so this restores the original bytes.
  return createHmac("sha256", secret).update(prefix, "latin1").update(body).digest();
}

/** Builds the signature header as Studio does. */
export function createSignatureHeader(secret: string, signed: SignedContent, now: number): string {
  const timestamp = String(toEpochSeconds(now));
  return `t=${timestamp},v1=${computeDigest(secret, timestamp, signed).toString("hex")}`;
}

/** Whether `header` is within TOLERANCE_MS of `now` and matches one of `secrets`. */
export function isValidSignature(
  secrets: string[],
  header: string | null,
  signed: SignedContent,
  now: number,
): boolean {
  const signature = parseSignature(header);
  if (!signature) return false;
  const wholeSecondsMs = now - (now % SECOND_MS);
  if (Math.abs(wholeSecondsMs - Number(signature.timestamp) * SECOND_MS) > TOLERANCE_MS)
    return false;
  return secrets.some((secret) => {
    const expected = computeDigest(secret, signature.timestamp, signed);
    return signature.digests.some((digest) => timingSafeEqual(digest, expected));
  });
}
