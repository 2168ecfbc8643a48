import { composeApplication } from "@/lib/bootstrap/application";
import { builtInTools } from "@/lib/bootstrap/built-in-tools";
import type { ExternalServices } from "@/lib/bootstrap/external-services";
import { seedSampleBusiness } from "@/lib/demo/seed/seed-business";
import { builtInSituations } from "@/lib/features/billing/built-in-situations";
import { createMailer } from "@/lib/platform/notifications/mailer";
import { createToolCatalog } from "@/lib/runtime/tools/tool-catalog";
import { testWithDatabaseCache } from "./database-cache";
import { createFakeClock } from "./fake-clock";
import { createRuntimeClient } from "./runtime-client";
import { TEST_AUTH_SECRET } from "./server";
import { createTestUser } from "./sign-up";
import { startSmtpServer } from "./smtp-server";
import { clearTables } from "./tables";

export const MAIL_FROM = "desk@clinic.example";
export const PORTAL_URL = "https://book.clinic.example";

export function createTestMailer(smtpUrl: string) {
  return createMailer({ SMTP_URL: smtpUrl, MAIL_FROM, AUTH_URL: PORTAL_URL });
}

/**
 * Composes the application with built-in tools and no SMTP server, unless `given` overrides them.
 */
export function createTestApp(given: Pick<ExternalServices, "db"> & Partial<ExternalServices>) {
  return composeApplication({
    clock: Date.now,
    model: null,
    stripe: null,
    mailer: createMailer({ AUTH_URL: PORTAL_URL }),
    secret: TEST_AUTH_SECRET,
    catalog: createToolCatalog(builtInTools, {}, builtInSituations),
    transports: [],
    hasLocalBooking: true,
    fileTools: [],
    probes: [],
    ...given,
  });
}

/** Vitest's `test` with fixtures. Each is made only for a test that names it. */
export const test = testWithDatabaseCache
  .extend("database", { scope: "file" }, async ({ databaseCache }, { onCleanup }) => {
    const database = await databaseCache.acquire();
    onCleanup(database.close);
    return database;
  })
  /** The file's database, with every table empty. */
  .extend("db", async ({ database }) => {
    await clearTables(database.db);
    return database.db;
  })
  .extend("clock", () => createFakeClock())
  .extend("smtp", async ({}, { onCleanup }) => {
    const smtp = await startSmtpServer();
    onCleanup(smtp.stop);
    return smtp;
  })
  /**
   * The in-process application, with the sample business. Jobs run only when the test runs them.
   */
  .extend("app", async ({ db, clock, smtp }) => {
    await seedSampleBusiness(db);
    return createTestApp({ db, clock: clock.now, mailer: createTestMailer(smtp.url) });
  })
  /** Creates a customer, and returns a runtime client for it. */
  .extend(
    "customer",
    ({ app }) =>
      async (name: string) =>
        createRuntimeClient(app.runtime, await createTestUser(app.db, { name })),
  );
