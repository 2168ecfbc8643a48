import type { ApiTokenSigner } from "@/lib/platform/auth/api-token-signer";
import { getVariablePrefix } from "@/lib/platform/config/vercel";
import type { RequestAuth } from "./http-request";

interface Credential {
  headers: Record<string, string>;
  /** Masked if a response contains them. */
  secrets: string[];
}

export interface CredentialSources {
  env: NodeJS.Dict<string>;
  tokens: ApiTokenSigner;
}

/**
 * Returns undefined if the variable is unset or not a valid header value. Previews use prefixed
 * names.
 */
export function readApiKey(env: NodeJS.Dict<string>, name: string): string | undefined {
  const key = env[getVariablePrefix(env) + name]?.trim();
  return key && /^[ -~]+$/.test(key) ? key : undefined;
}

/** Runs for each send, so a rotated key applies immediately and a token is never expired. */
export async function resolveCredential(
  auth: RequestAuth,
  audience: string,
  { env, tokens }: CredentialSources,
): Promise<Credential | null> {
  switch (auth.type) {
    case "none":
      return { headers: {}, secrets: [] };
    case "api-key": {
      const key = readApiKey(env, auth.env);
      if (key === undefined) return null;
      // The variable may hold "Bearer <key>".
      return { headers: { [auth.header]: key }, secrets: [key.replace(/^\w+ +/, "")] };
    }
    case "session": {
      const token = await tokens.sign(auth.user, audience);
      return { headers: { authorization: `Bearer ${token}` }, secrets: [token] };
    }
  }
}
