// Connections are not cached, so a change applies to every server without a restart.
import { z } from "zod";
import { getConfig } from "@/lib/platform/config/config";
import { createEncryptor, type Encryptor } from "@/lib/platform/crypto/encryptor";
import type { DbClient } from "@/lib/platform/db/client";
import { getLogger } from "@/lib/platform/telemetry/logger";

const CONNECTION_SCHEMAS = {
  address: z.object({ url: z.string() }),
  mail: z.object({
    host: z.string(),
    port: z.int(),
    username: z.string(),
    from: z.string(),
    /** If non-empty, `secret` is the OAuth client secret instead of a password. */
    oauthTokenUrl: z.string().default(""),
    oauthClientId: z.string().default(""),
    oauthScope: z.string().default(""),
  }),
  oidc: z.object({ label: z.string(), issuer: z.string(), clientId: z.string() }),
};

export type ConnectionName = keyof typeof CONNECTION_SCHEMAS;

/** `secret` is empty if there is none. */
export type Connection<Name extends ConnectionName> = z.infer<(typeof CONNECTION_SCHEMAS)[Name]> & {
  secret: string;
};

/** Returns why the connection `name` is read-only, or null if it is editable. */
export function getConnectionReadOnlyReason(name: ConnectionName): string | null {
  const { DUEBOOK_DEMO, DUEBOOK_URL_IS_DEFAULT, SMTP_URL } = getConfig();
  if (DUEBOOK_DEMO) return "The demo connects to nothing real, so this cannot be changed here.";
  const variables = {
    address: !DUEBOOK_URL_IS_DEFAULT && "AUTH_URL",
    mail: SMTP_URL && "SMTP_URL",
    oidc: false,
  };
  const variable = variables[name];
  return typeof variable === "string"
    ? `This is set by ${variable} in the server's environment, so it cannot be changed here.`
    : null;
}

function createConnectionEncryptor(): Encryptor {
  return createEncryptor(getConfig().AUTH_SECRET, "connections");
}

/** Returns "" if AUTH_SECRET has changed, so that the owner can still replace the secret. */
function decryptSecret(ciphertext: string, name: ConnectionName): string {
  try {
    return createConnectionEncryptor().decrypt(ciphertext, name);
  } catch {
    getLogger().error(
      { connection: name },
      "cannot decrypt encryptedSecret: AUTH_SECRET has changed",
    );
    return "";
  }
}

/** Returns null if the connection is not stored, or an environment variable overrides it. */
export async function readConnection<Name extends ConnectionName>(
  db: DbClient,
  name: Name,
): Promise<Connection<Name> | null> {
  const row = getConnectionReadOnlyReason(name)
    ? null
    : await db.connection.findUnique({ where: { name } });
  if (!row) return null;
  const secret = row.encryptedSecret ? decryptSecret(row.encryptedSecret, name) : "";
  const value = CONNECTION_SCHEMAS[name].parse(row.value) as z.infer<
    (typeof CONNECTION_SCHEMAS)[Name]
  >;
  return { ...value, secret };
}

export async function writeConnection<Name extends ConnectionName>(
  db: DbClient,
  name: Name,
  connection: Connection<Name>,
): Promise<void> {
  const stored = {
    // The schema strips `secret`.
    value: CONNECTION_SCHEMAS[name].parse(connection),
    encryptedSecret: connection.secret
      ? createConnectionEncryptor().encrypt(connection.secret, name)
      : null,
  };
  await db.connection.upsert({ where: { name }, create: { name, ...stored }, update: stored });
}

/** The origin for absolute links: the stored address, or AUTH_URL. */
export async function getPublicOrigin(db: DbClient): Promise<string> {
  return (await readConnection(db, "address"))?.url ?? getConfig().AUTH_URL;
}
