import { z } from "zod";
import { createSingleton } from "@/lib/shared/singleton";
import { Environment, parseEnvironment } from "./environment";
import { getVariablePrefix, isOnVercel, resolveVercelVariables } from "./vercel";

const JAMBONZ_VARIABLES = Object.keys(Environment.shape).filter((name) =>
  name.startsWith("JAMBONZ_"),
);

const SMTP_OAUTH_VARIABLES = [
  "SMTP_OAUTH_TOKEN_URL",
  "SMTP_OAUTH_CLIENT_ID",
  "SMTP_OAUTH_CLIENT_SECRET",
] as const;

/** The server's configuration. The launcher supplies defaults for the three required variables. */
export const Config = Environment.required({
  DATABASE_URL: true,
  AUTH_URL: true,
  AUTH_SECRET: true,
})
  .extend({
    /** Set only by `duebook demo`. `duebook start` clears it. */
    DUEBOOK_DEMO: z.stringbool().default(false),
    /** True if the launcher defaulted AUTH_URL, which a saved public origin then overrides. */
    DUEBOOK_URL_IS_DEFAULT: z.stringbool().default(false),
    /** The URL of the demo's sample API. */
    DUEBOOK_DEMO_API: z.url().optional(),
    /** The URL of the demo's fake Stripe server. */
    DUEBOOK_DEMO_STRIPE: z.url().optional(),
    /** The demo's fallback for each unset Studio secret. */
    DUEBOOK_DEMO_STUDIO_SECRET: z.string().optional(),
  })
  .refine(
    (config) =>
      !config.MODEL_NAME || config.MODEL_PROVIDER !== "compatible" || config.MODEL_BASE_URL,
    {
      path: ["MODEL_BASE_URL"],
      error: "must be set for MODEL_NAME, unless MODEL_PROVIDER is openai or anthropic",
    },
  )
  .refine(
    (config) =>
      !config.MODEL_NAME || config.MODEL_PROVIDER === "compatible" || config.MODEL_API_KEY,
    {
      path: ["MODEL_API_KEY"],
      error: "must be set for this MODEL_PROVIDER",
    },
  )
  .refine((config) => config.MODEL_NAME ?? !(config.MODEL_API_KEY ?? config.MODEL_BASE_URL), {
    path: ["MODEL_NAME"],
    error: "must be set when MODEL_API_KEY or MODEL_BASE_URL is",
  })
  .refine((config) => !config.STRIPE_SECRET_KEY === !config.STRIPE_WEBHOOK_SECRET, {
    path: ["STRIPE_WEBHOOK_SECRET"],
    error: "and STRIPE_SECRET_KEY must be set together",
  })
  .refine((config) => config.DUEBOOK_DEMO || !config.DUEBOOK_DEMO_STRIPE, {
    path: ["DUEBOOK_DEMO_STRIPE"],
    error: "is a fake Stripe server, and requires DUEBOOK_DEMO",
  })
  .refine((config) => !config.STUDIO_API_URL === !config.STUDIO_API_KEY, {
    path: ["STUDIO_API_KEY"],
    error: "and STUDIO_API_URL must be set together",
  })
  .refine(
    (config) =>
      new Set(JAMBONZ_VARIABLES.map((name) => !config[name as keyof Environment])).size === 1,
    {
      path: ["JAMBONZ_URL"],
      error: `and the rest must be set together: ${JAMBONZ_VARIABLES.join(", ")}`,
    },
  )
  .refine(
    (config) =>
      SMTP_OAUTH_VARIABLES.every((name) => !config[name]) ||
      (config.SMTP_URL && SMTP_OAUTH_VARIABLES.every((name) => config[name])),
    {
      path: ["SMTP_URL"],
      error: `and these must be set together for OAuth: ${SMTP_OAUTH_VARIABLES.join(", ")}`,
    },
  )
  .refine((config) => !config.SMTP_URL || config.MAIL_FROM, {
    path: ["MAIL_FROM"],
    error: "must be set when SMTP_URL is",
  })
  .refine((config) => !config.DUEBOOK_DEMO || new URL(config.AUTH_URL).hostname === "localhost", {
    path: ["DUEBOOK_DEMO"],
    error: "lets anyone sign in as the owner, so it works on localhost only",
  });
export type Config = z.infer<typeof Config>;

export function parseConfig(env: NodeJS.Dict<string>): Config {
  return parseEnvironment(
    Config,
    isOnVercel(env) ? resolveVercelVariables(env) : env,
    getVariablePrefix(env),
  );
}

/** Parsed on first use instead of on import, so that the build needs no variables. */
export const getConfig = createSingleton("config", (): Config => parseConfig(process.env));
