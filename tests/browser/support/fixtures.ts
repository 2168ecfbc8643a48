import { expect, test as base, type BrowserContext } from "@playwright/test";
import pg from "pg";
import { generateEmailAddress, signIn } from "./sign-in";

/** Script errors and console errors, which is also where a browser reports a CSP violation. */
function collectErrors(context: BrowserContext) {
  const errors: string[] = [];
  const documents = new Set<string>();
  context.on("request", (request) => {
    if (request.isNavigationRequest()) documents.add(request.url());
  });
  context.on("weberror", (error) => errors.push(error.error().message));
  context.on("console", (message) => {
    const { url } = message.location();
    // Chromium also logs a document's 4xx status, which is expected for a rejected request.
    const isExpectedStatus = documents.has(url) && /status of 4\d\d/.test(message.text());
    if (message.type() === "error" && !isExpectedStatus) errors.push(`${message.text()} (${url})`);
  });
  return errors;
}

/** Playwright's `test`, which also fails if any page logs an error. */
export const test = base.extend<{ customer: string }, { db: pg.Pool }>({
  async context({ context }, use) {
    const errors = collectErrors(context);
    await use(context);
    expect(errors, "errors in the browser").toEqual([]);
  },
  /** The address of a new customer, who is signed in. */
  async customer({ context }, use) {
    const email = generateEmailAddress();
    await signIn(context.request, email);
    await use(email);
  },
  /** The demo's own database. */
  db: [
    async ({}, use) => {
      const db = new pg.Pool({ connectionString: process.env.DEMO_DATABASE_URL, max: 1 });
      await use(db);
      await db.end();
    },
    { scope: "worker" },
  ],
});
