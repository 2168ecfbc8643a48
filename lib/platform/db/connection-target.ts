import type { ConnectionOptions } from "node:tls";
import type { ClientConfig } from "pg";
import { parseIntoClientConfig } from "pg-connection-string";

/** A connection URL, alone or with the PEM certificates of the CA that signed the server's. */
export type ConnectionTarget = string | { url: string; caCertificate: string };

export function getConnectionTarget(settings: {
  DATABASE_URL: string;
  DATABASE_CA_CERT?: string;
}): ConnectionTarget {
  const { DATABASE_URL: url, DATABASE_CA_CERT: caCertificate } = settings;
  return caCertificate ? { url, caCertificate } : url;
}

/** With a CA certificate, TLS is required and verified in every `sslmode` except `disable`. */
export function toClientConfig(target: ConnectionTarget): ClientConfig {
  if (typeof target === "string") return { connectionString: target };
  const url = new URL(target.url);
  const sslMode = url.searchParams.get("sslmode");
  if (sslMode === "disable") return { connectionString: target.url };

  // pg lets `connectionString` overwrite `ssl`, so the URL is parsed here instead.
  url.searchParams.delete("sslmode");
  const config = parseIntoClientConfig(url.href);
  const ssl: ConnectionOptions = {
    ...(typeof config.ssl === "object" && config.ssl),
    ca: target.caCertificate,
    rejectUnauthorized: true,
    // As in libpq, `verify-ca` verifies the chain but not the host name.
    ...(sslMode === "verify-ca" && { checkServerIdentity: () => undefined }),
  };
  return { ...config, ssl };
}
