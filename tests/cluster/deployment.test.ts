import { readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { root } from "@/bin/prepare.mjs";
import { prepareDeployment } from "@/lib/cli/prepare-deployment";
import { CLAIM_ALLOWANCE_MS } from "@/lib/connectors/http/http-request";
import { readApiKey } from "@/lib/connectors/http/resolve-credential";
import { RequestSpecSchema } from "@/lib/connectors/tool-file/parse/tool-file-schema";
import { listStudioSecrets } from "@/lib/platform/auth/studio/studio-secrets";
import { parseConfig } from "@/lib/platform/config/config";
import {
  MAX_TOOL_CALL_MS,
  SHUTDOWN_GRACE_MS,
  VERCEL_MAX_DURATION_MS,
} from "@/lib/platform/config/timeouts";
import { LEASE_MS } from "@/lib/platform/jobs/job-lease";
import { JOB_BUDGET_MS } from "@/lib/platform/jobs/serverless-runner";
import vercel from "@/vercel.json";
import { createTestDatabase, runSql } from "../support/database";
import { findFreePort } from "../support/find-free-port";
import { startServer } from "../support/server";
import { createTestUser } from "../support/sign-up";
import { startProcess } from "../support/start-process";
import { VERCEL_PRODUCTION_ENV } from "./load-balanced-servers";

const PRODUCTION_ENV = {
  ...VERCEL_PRODUCTION_ENV,
  VERCEL_PROJECT_PRODUCTION_URL: "book.clinic.example",
  VERCEL_BRANCH_URL: "branch.clinic.example",
  DATABASE_URL: "postgresql://live.invalid/duebook",
  AUTH_SECRET: "a".repeat(32),
  CRON_SECRET: "c".repeat(32),
  OWNER_EMAIL: "founder@example.com",
  SMTP_URL: "smtp://mail.invalid",
  MAIL_FROM: "desk@clinic.example",
  STRIPE_SECRET_KEY: "sk_live_1",
  STRIPE_WEBHOOK_SECRET: "whsec_1",
};
const PREVIEW_ENV = {
  ...PRODUCTION_ENV,
  VERCEL_ENV: "preview",
  PREVIEW_DATABASE_URL: "postgresql://preview.invalid/duebook",
  PREVIEW_AUTH_SECRET: "p".repeat(32),
};

test("every timeout is above the longest call that a tool may make", () => {
  const tooLong = MAX_TOOL_CALL_MS - CLAIM_ALLOWANCE_MS + 1;
  expect(RequestSpecSchema.shape.timeout_ms.safeParse(tooLong).success).toBe(false);
  expect(Math.min(SHUTDOWN_GRACE_MS, LEASE_MS)).toBeGreaterThan(MAX_TOOL_CALL_MS);
  expect(JOB_BUDGET_MS).toBeGreaterThan(0);
  expect(JOB_BUDGET_MS + LEASE_MS).toBeLessThan(VERCEL_MAX_DURATION_MS);
  expect(vercel.functions).toEqual({ "app/**/*": { maxDuration: VERCEL_MAX_DURATION_MS / 1000 } });
});

test("the cron runs every minute", () => {
  expect(vercel.crons).toEqual([{ path: "/api/cron", schedule: "* * * * *" }]);
});

describe("settings", () => {
  test("the address is production's domain until the owner or AUTH_URL gives one", () => {
    expect(parseConfig(PRODUCTION_ENV)).toMatchObject({
      AUTH_URL: "https://book.clinic.example",
      DUEBOOK_URL_IS_DEFAULT: true,
    });
    expect(parseConfig({ ...PRODUCTION_ENV, AUTH_URL: "https://own.example" })).toMatchObject({
      AUTH_URL: "https://own.example",
      DUEBOOK_URL_IS_DEFAULT: false,
    });
  });

  test("a preview has none of production's", () => {
    const config = parseConfig({ ...PREVIEW_ENV, AUTH_URL: "https://book.clinic.example" });
    expect(config).toMatchObject({
      DATABASE_URL: PREVIEW_ENV.PREVIEW_DATABASE_URL,
      AUTH_URL: "https://branch.clinic.example",
      DUEBOOK_URL_IS_DEFAULT: false,
    });
    const inherited = Object.values(config).filter((value) =>
      Object.values(PRODUCTION_ENV).includes(value),
    );
    expect(inherited).toEqual([]);
  });

  test("a server with no database says so, and serves nothing", async () => {
    const port = String(await findFreePort());
    const args = ["bin/next.mjs", "start", "--hostname", "127.0.0.1", "--port", port];
    const { logs, signal, waitFor } = startProcess(args, VERCEL_PRODUCTION_ENV);
    onTestFinished(async () => void (await signal("SIGKILL")));
    await waitFor("it logged the error", () =>
      logs.join().includes("DATABASE_URL: must be set, because"),
    );
    const response = await fetch(`http://127.0.0.1:${port}/api/health`).catch(() => undefined);
    expect(response?.ok).not.toBe(true);
  });

  test("without the tool file, as in proxy.ts's function, only application routes fail", async () => {
    const env = { ...VERCEL_PRODUCTION_ENV, TOOLS_FILE: "tools.yml" };
    const { url, logs, kill } = await startServer({
      databaseUrl: `postgresql://127.0.0.1:${await findFreePort()}/none`,
      env,
    });
    onTestFinished(async () => void (await kill()));
    expect((await fetch(`${url}/icon.svg`)).headers.get("content-security-policy")).toMatch(
      /nonce/,
    );
    expect((await fetch(`${url}/api/health`)).status).toBe(500);
    await expect.poll(() => logs.join()).toContain("tools.yml: There is no such file");
  });
});

describe("the build", () => {
  test.for([
    [/^VERCEL is not set/, { ...PRODUCTION_ENV, VERCEL: "" }],
    [
      /^DATABASE_URL: must be set, because Vercel has no disk/,
      { ...PRODUCTION_ENV, DATABASE_URL: " " },
    ],
    [/^AUTH_SECRET: must be set/, { ...PRODUCTION_ENV, AUTH_SECRET: "" }],
    [/^CRON_SECRET: must be set/, { ...PRODUCTION_ENV, CRON_SECRET: "" }],
    [/^TOOLS_FILE: must be a plain path/, { ...PRODUCTION_ENV, TOOLS_FILE: "../tools.yml" }],
    [/^tools.yml: There is no such file/, { ...PRODUCTION_ENV, TOOLS_FILE: "tools.yml" }],
    [/KENNEL_API_KEY must be set/, { ...PRODUCTION_ENV, TOOLS_FILE: "docs/examples/kennel.yml" }],
    [/^PREVIEW_DATABASE_URL: must be set/, { ...PRODUCTION_ENV, VERCEL_ENV: "preview" }],
    [/^PREVIEW_AUTH_SECRET: must be set/, { ...PREVIEW_ENV, PREVIEW_AUTH_SECRET: "" }],
  ] as const)("fails with %s", async ([message, env]) => {
    await expect(prepareDeployment(env)).rejects.toThrow(message);
  });

  test("migrates in production alone, and requires a way to sign in", async () => {
    const { url, db, close } = await createTestDatabase({ migrated: false });
    onTestFinished(close);
    await prepareDeployment({ ...PREVIEW_ENV, DATABASE_URL: url, PREVIEW_DATABASE_URL: url });
    expect(await runSql(url, "SELECT 1 FROM pg_tables WHERE schemaname = 'public'")).toEqual([]);

    const deploy = (env = {}) =>
      prepareDeployment({ ...PRODUCTION_ENV, DATABASE_URL: url, ...env });
    expect((await deploy())[0]).toMatch(/^Applied /);
    await expect(deploy({ SMTP_URL: "" })).rejects.toThrow(/^SMTP_URL: .* nobody could sign in/);
    await expect(deploy({ OWNER_EMAIL: "" })).rejects.toThrow(/^OWNER_EMAIL: must be set/);
    await createTestUser(db, { role: "owner" });
    expect(await deploy({ SMTP_URL: "", OWNER_EMAIL: "" })).toEqual([
      "The database is up to date.",
    ]);
  });

  test("adds the tool file to every function", async () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv("VERCEL", "1").stubEnv("TOOLS_FILE", "tools.yml");
    const { default: config } = await import(`${root}/next.config.js?on-vercel`);
    expect(config.outputFileTracingIncludes).toEqual({ "/*": ["tools.yml"] });
  });

  // One file read that the bundler cannot resolve makes it trace the whole project, including
  // `data`.
  test.for(["instrumentation", "app/page", "app/api/cron/route"])(
    "traces nothing of the project into %s",
    (entry) => {
      const trace = path.join(root, `.next/server/${entry}.js.nft.json`);
      const files: string[] = JSON.parse(readFileSync(trace, "utf8")).files;
      const fromRoot = files.map((file) => path.relative(root, path.join(trace, "..", file)));
      expect(fromRoot.length).toBeGreaterThan(0);
      expect(fromRoot.filter((file) => !/^(node_modules|\.next)\//.test(file))).toEqual([]);
    },
  );
});

test("a preview is signed for with secrets of its own, never production's", () => {
  const env = { ...PREVIEW_ENV, STUDIO_WEBHOOK_SECRET: "live" };
  expect(listStudioSecrets(env, "STUDIO_WEBHOOK_SECRET")).toEqual([]);
  const own = { ...env, PREVIEW_STUDIO_WEBHOOK_SECRET: "own" };
  expect(listStudioSecrets(own, "STUDIO_WEBHOOK_SECRET")).toEqual(["own"]);
});

test("a preview never sends production's API key", () => {
  const keys = { KENNEL_API_KEY: "live" };
  expect(readApiKey({ ...PRODUCTION_ENV, ...keys }, "KENNEL_API_KEY")).toBe("live");
  expect(readApiKey({ ...PREVIEW_ENV, ...keys }, "KENNEL_API_KEY")).toBeUndefined();
  const previewKeys = { ...keys, PREVIEW_KENNEL_API_KEY: "test" };
  expect(readApiKey({ ...PREVIEW_ENV, ...previewKeys }, "KENNEL_API_KEY")).toBe("test");
});
