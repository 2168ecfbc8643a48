import { createHash, timingSafeEqual } from "node:crypto";

const hashSha256 = (value: string): Buffer => createHash("sha256").update(value).digest();

/** Compares hashes in constant time, which leaks neither `secret` nor its length. */
export function isSameSecret(candidate: string, secret: string): boolean {
  return timingSafeEqual(hashSha256(candidate), hashSha256(secret));
}

/** Always false if `token` is undefined. */
export function hasBearerToken(headers: Headers, token: string | undefined): boolean {
  const candidate = /^Bearer +(.+)$/i.exec(headers.get("authorization") ?? "")?.[1];
  return token !== undefined && candidate !== undefined && isSameSecret(candidate, token);
}
