import { createECDH, createHash, createPrivateKey, randomUUID } from "node:crypto";
import { SignJWT, type JSONWebKeySet, type JWK } from "jose";
import type { CustomerIdentity } from "@/lib/platform/context/actor";
import { deriveKey } from "@/lib/platform/crypto/encryptor";
import { MINUTE_MS } from "@/lib/shared/time/units";

/** More JWT libraries support ES256 than EdDSA. */
const ALGORITHM = "ES256";

/** Each request gets a new token. The lifetime allows for clock skew. */
const LIFETIME_MS = 2 * MINUTE_MS;

/** Signs the JWT that identifies a customer to the business's API. */
export interface ApiTokenSigner {
  sign(user: CustomerIdentity, audience: string): Promise<string>;
}

function deriveKeyPair(secret: string): { publicKey: JWK; d: string } {
  const scalar = deriveKey(secret, "api tokens");
  const curve = createECDH("prime256v1");
  curve.setPrivateKey(scalar);
  // SEC 1 uncompressed point: a 0x04 prefix, then 32 bytes each of x and y.
  const point = curve.getPublicKey();
  const x = point.toString("base64url", 1, 33);
  const y = point.toString("base64url", 33);
  const kid = createHash("sha256").update(point).digest("base64url").slice(0, 16);
  return {
    publicKey: { kty: "EC", crv: "P-256", x, y, kid, alg: ALGORITHM, use: "sig" },
    d: scalar.toString("base64url"),
  };
}

export function getPublicKeySet(secret: string): JSONWebKeySet {
  return { keys: [deriveKeyPair(secret).publicKey] };
}

export function createApiTokenSigner(
  secret: string,
  issuer: string,
  clock: () => number,
): ApiTokenSigner {
  const { publicKey, d } = deriveKeyPair(secret);
  const privateKey = createPrivateKey({ key: { ...publicKey, d }, format: "jwk" });
  return {
    sign: ({ id, email, name }, audience) =>
      new SignJWT({ email, name: name ?? undefined })
        .setProtectedHeader({ alg: ALGORITHM, kid: publicKey.kid, typ: "JWT" })
        .setIssuer(issuer)
        .setSubject(id)
        .setAudience(audience)
        .setJti(randomUUID())
        .setIssuedAt(new Date(clock()))
        .setExpirationTime(new Date(clock() + LIFETIME_MS))
        .sign(privateKey),
  };
}
