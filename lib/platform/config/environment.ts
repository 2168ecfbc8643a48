import { X509Certificate } from "node:crypto";
import { z } from "zod";
import { isLoopbackUrl } from "@/lib/shared/is-loopback";

const PostgresUrl = z.url({
  protocol: /^postgres(ql)?$/,
  error: "must look like postgresql://user:password@host:5432/database",
});
const Secret = z.string().min(32, "must be at least 32 characters: try `openssl rand -hex 32`");
const ApiUrl = z
  .url({ protocol: /^https?$/, error: "must look like https://api.example.com" })
  .transform((url) => url.replace(/(\/v1)?\/*$/, ""));
const createIntegerSchema = (min: number, max: number): z.ZodCoercedNumber => {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int(error).min(min, error).max(max, error);
};

function isCertificate(pem: string): boolean {
  try {
    new X509Certificate(pem);
    return true;
  } catch {
    return false;
  }
}
const PemCertificate = z
  .string()
  // Some hosts accept only single-line values.
  .transform((pem) => pem.replaceAll("\\n", "\n"))
  .refine(isCertificate, "must be the PEM text itself, starting -----BEGIN CERTIFICATE-----");

/** Equal to the transaction timeout, so that it does not shorten a transaction's wait for a lock. */
export const DEFAULT_QUERY_TIMEOUT_MS = 15_000;

/** Every environment setting. `.env.example` describes each one, and a test keeps the two equal. */
export const Environment = z.object({
  PORT: createIntegerSchema(1, 65_535).default(3000),
  HOST: z.string().default("0.0.0.0"),
  DATA_DIR: z.string().default("data"),
  DATABASE_URL: PostgresUrl.optional(),
  DATABASE_CA_CERT: PemCertificate.optional(),
  DATABASE_POOL_SIZE: createIntegerSchema(1, 200).default(10),
  DATABASE_QUERY_TIMEOUT_MS: createIntegerSchema(100, 600_000).default(DEFAULT_QUERY_TIMEOUT_MS),
  AUTH_URL: z
    .url({ protocol: /^https?$/, error: "must look like https://book.example.com", abort: true })
    .refine((url) => new URL(url).pathname === "/", "must be an address with no path")
    .transform((url) => new URL(url).origin)
    .optional(),
  AUTH_SECRET: Secret.optional(),
  OWNER_EMAIL: z.email("must be an email address").toLowerCase().optional(),
  SMTP_URL: z
    .url({ protocol: /^smtps?$/, error: "must look like smtps://user:password@host:465" })
    .optional(),
  SMTP_OAUTH_TOKEN_URL: z
    .string()
    .refine((value) => {
      const url = URL.parse(value);
      return url?.protocol === "https:" || (url?.protocol === "http:" && isLoopbackUrl(url));
    }, "must look like https://login.microsoftonline.com/<tenant ID>/oauth2/v2.0/token")
    .optional(),
  SMTP_OAUTH_CLIENT_ID: z.string().optional(),
  SMTP_OAUTH_CLIENT_SECRET: z.string().optional(),
  SMTP_OAUTH_SCOPE: z.string().optional(),
  MAIL_FROM: z.email("must be an email address").optional(),
  TOOLS_FILE: z.string().optional(),
  MCP_TOKEN: Secret.optional(),
  METRICS_TOKEN: Secret.optional(),
  CRON_SECRET: Secret.optional(),
  STUDIO_WEBHOOK_SECRET: z.string().optional(),
  STUDIO_API_URL: ApiUrl.optional(),
  STUDIO_API_KEY: z.string().optional(),
  JAMBONZ_URL: ApiUrl.optional(),
  JAMBONZ_API_KEY: z.string().optional(),
  JAMBONZ_ACCOUNT_SID: z.string().optional(),
  JAMBONZ_APPLICATION_SID: z.string().optional(),
  JAMBONZ_AGENT_ID: z.string().optional(),
  JAMBONZ_FROM: z.e164("must look like +16175550100").optional(),
  STRIPE_SECRET_KEY: z
    .string()
    .regex(/^[rs]k_/, "must be a secret or restricted key, starting sk_ or rk_")
    .optional(),
  STRIPE_WEBHOOK_SECRET: z.string().startsWith("whsec_", "must start with whsec_").optional(),
  MODEL_PROVIDER: z
    .enum(["openai", "anthropic", "compatible"], "must be openai, anthropic or compatible")
    .default("compatible"),
  MODEL_NAME: z.string().optional(),
  MODEL_API_KEY: z.string().optional(),
  MODEL_BASE_URL: z
    .url({ protocol: /^https?$/, error: "must look like http://localhost:11434/v1" })
    .optional(),
  MODEL_TIMEOUT_MS: createIntegerSchema(100, 120_000).default(10_000),
  TRUSTED_PROXIES: createIntegerSchema(0, 10).default(0),
  LOG_LEVEL: z.enum(["debug", "info", "warn", "error", "silent"]).default("info"),
});
export type Environment = z.infer<typeof Environment>;

/** A configuration error. The CLI prints its message without a stack trace. */
export class SetupError extends Error {
  override name = "SetupError";
}

/** Parses `source`, treating blank values as unset. Errors name the variable, never its value. */
export function parseEnvironment<T>(
  schema: z.ZodType<T>,
  source: NodeJS.Dict<string>,
  namePrefix = "",
): T {
  const nonBlankEntries = Object.entries(source).flatMap(([name, value]) =>
    value?.trim() ? [[name, value.trim()]] : [],
  );
  const parsed = schema.safeParse(Object.fromEntries(nonBlankEntries), {
    error: (issue) => (issue.input === undefined ? "must be set" : undefined),
  });
  if (parsed.success) return parsed.data;
  throw new SetupError(
    parsed.error.issues
      .map((issue) => `${namePrefix}${issue.path.join(".")}: ${issue.message}`)
      .join("\n"),
  );
}
