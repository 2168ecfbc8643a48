import { text } from "node:stream/consumers";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { serveHttp } from "@/tests/support/serve-http";

export const OIDC_CLIENT = { clientId: "duebook", secret: "clientsecret123" };

/** An OpenID Connect provider on loopback. `approve` replaces its login page. */
export async function startFakeIssuer() {
  const { publicKey, privateKey } = await generateKeyPair("RS256");
  const grants = new Map<string, { claims: object; authorizationParams: URLSearchParams }>();

  async function handleRequest(request) {
    if (request.url === "/jwks") return { keys: [await exportJWK(publicKey)] };
    if (request.url !== "/token") {
      const endpoints = ["authorization", "token", "userinfo"].map((name) => [
        `${name}_endpoint`,
        `${url}/${name}`,
      ]);
      return { issuer: url, jwks_uri: `${url}/jwks`, ...Object.fromEntries(endpoints) };
    }
    const tokenParams = new URLSearchParams(await text(request));
    const { claims, authorizationParams } = grants.get(tokenParams.get("code")!)!;
    const isClient =
      request.headers.authorization ===
      `Basic ${btoa(`${OIDC_CLIENT.clientId}:${OIDC_CLIENT.secret}`)}`;
    if (!isClient || tokenParams.get("redirect_uri") !== authorizationParams.get("redirect_uri"))
      return { error: "invalid_grant" };
    const token = new SignJWT({
      ...claims,
      iss: url,
      aud: OIDC_CLIENT.clientId,
      nonce: authorizationParams.get("nonce"),
    })
      .setProtectedHeader({ alg: "RS256" })
      .setIssuedAt()
      .setExpirationTime("5m");
    return { token_type: "bearer", access_token: "unused", id_token: await token.sign(privateKey) };
  }

  const { url, stop } = await serveHttp(async (request, response) => {
    response
      .setHeader("content-type", "application/json")
      .end(JSON.stringify(await handleRequest(request)));
  });

  /** Returns the callback URL for the authorization request at `location`. */
  function approve(location: string, claims: object) {
    const authorizationParams = new URL(location).searchParams;
    const code = String(grants.size);
    grants.set(code, { claims, authorizationParams });
    return new URL(
      `${authorizationParams.get("redirect_uri")}?${new URLSearchParams({ code, state: authorizationParams.get("state")! })}`,
    );
  }
  return { url, stop, approve };
}
