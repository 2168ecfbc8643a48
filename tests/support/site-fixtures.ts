import { seedSampleBusiness } from "@/lib/demo/seed/seed-business";
import { startLoadBalancedServers } from "../cluster/load-balanced-servers";
import { createPooledDatabase } from "../cluster/pooled-database";
import { isPostgresServer, type TestDatabase } from "./database";
import { testWithDatabaseCache } from "./database-cache";
import { startDatabaseProxy } from "./database-proxy";
import { MAIL_FROM } from "./fixtures";
import { createHttpClient, createSignedInClient } from "./http-client";
import { startServer } from "./server";
import { createTestUser, type NewUser } from "./sign-up";
import { startSmtpServer } from "./smtp-server";
import type { EnvVariables } from "./start-process";

/** The site is then two servers that run as they would on Vercel, and share a PgBouncer. */
export const isClusterMode = isPostgresServer && process.env.TEST_CLUSTER === "1";

const startSite = isClusterMode ? startLoadBalancedServers : startServer;

async function createSiteDatabase(acquireDatabase: () => Promise<TestDatabase>) {
  if (isClusterMode) return createPooledDatabase();
  const database = await acquireDatabase();
  return { ...database, siteUrl: database.url };
}

/**
 * Vitest's `test` with the built site, running the sample business on the real clock. A file's tests
 * share the site and its records, so each makes users of its own.
 */
export function createSiteTest(settings: EnvVariables = {}) {
  return (
    testWithDatabaseCache
      .extend("database", { scope: "file" }, async ({ databaseCache }, { onCleanup }) => {
        const database = await createSiteDatabase(databaseCache.acquire);
        onCleanup(database.close);
        await seedSampleBusiness(database.db);
        return database;
      })
      .extend("db", { scope: "file" }, ({ database }) => database.db)
      /** A proxy between the site and its database. */
      .extend("proxy", { scope: "file" }, async ({ database }, { onCleanup }) => {
        const proxy = await startDatabaseProxy(database.siteUrl);
        onCleanup(proxy.stop);
        return proxy;
      })
      .extend("smtp", { scope: "file" }, async ({}, { onCleanup }) => {
        const smtp = await startSmtpServer();
        onCleanup(smtp.stop);
        return smtp;
      })
      .extend("site", { scope: "file" }, async ({ proxy, smtp }, { onCleanup }) => {
        const env = { SMTP_URL: smtp.url, MAIL_FROM, ...settings };
        let server = await startSite({ databaseUrl: proxy.url, env });
        onCleanup(async () => void (await server.kill()));
        const { url, port } = server;
        return {
          url,
          logs: () => server.logs,
          /** Sends SIGKILL, and starts a new process on the same port. */
          async restart() {
            await server.kill();
            server = await startSite({ databaseUrl: proxy.url, env, port });
          },
        };
      })
      /** A client that is not signed in. */
      .extend("visitor", ({ site }) => createHttpClient(site.url))
      /** Signs up a user, and returns their signed-in client. */
      .extend("signIn", ({ site, db }) => async (newUser?: NewUser) => {
        const user = await createTestUser(db, newUser);
        return { user, ...(await createSignedInClient(site.url, db, user.id)) };
      })
  );
}
