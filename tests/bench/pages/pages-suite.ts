import path from "node:path";
import { seedSampleAccounts } from "@/lib/demo/seed/seed-accounts";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { getInstantAtLocalTime } from "@/lib/shared/time/calendar-date";
import { createHttpClient, createSignedInClient, type HttpClient } from "../../support/http-client";
import { createTemporaryDatabase } from "../../support/postgres";
import { startServer } from "../../support/server";
import { createTestUser } from "../../support/sign-up";
import { createWorkingDayGenerator } from "../../support/working-days";
import { startBareApp } from "../calls/bare-app";
import { seedBenchBusiness } from "../seed-bench-business";
import { createSiteSettings } from "../site-settings";
import type { Report, Suite } from "../suite";
import { measurePageSize, type PageTarget } from "./measure-page-size";
import { CATEGORIES, loadLighthouse, RUN_COUNT, scorePage, type CategoryScore } from "./score-page";

const MAX_EXTRA_KB = 15;
const MIN_SCORE = 95;

const EMPTY_APP = {
  "layout.jsx": path.join(import.meta.dirname, "empty-layout.jsx"),
  "page.jsx": path.join(import.meta.dirname, "empty-page.jsx"),
};

const bookingInput = { service: "Check-up", date: createWorkingDayGenerator()() };

/** The slot that the signed-out pages open. No other page of this suite books it. */
interface SlotChoice {
  service: string;
  start: string;
}

interface Page {
  path: string | ((choice: SlotChoice) => string);
  expectedPattern: RegExp;
  /** Prepares the customer's session. If absent, the page is requested signed out. */
  prepare?: (customer: HttpClient) => Promise<unknown>;
}

const PAGES: Record<string, Page> = {
  home: { path: "/", expectedPattern: /Cleaning/ },
  "sign-in": { path: "/sign-in", expectedPattern: /Email me a code/ },
  "the calendar": {
    path: ({ service }) => `/services/${service}`,
    expectedPattern: /name="start"/,
  },
  "your details": {
    path: ({ service, start }) => `/book?service=${service}&start=${start}`,
    expectedPattern: /Email me a code/,
  },
  "choose a time": {
    path: "/step",
    expectedPattern: /4:30 PM/,
    prepare: (client) => client.invoke("book", bookingInput),
  },
  "the check page": {
    path: "/step",
    expectedPattern: /name="confirmationId"/,
    prepare: (client) => client.invoke("book", { ...bookingInput, time: "10:00" }),
  },
  "my appointments": {
    path: "/appointments",
    expectedPattern: /\/appointments\/APT/,
    prepare: (client) => client.complete("book", { ...bookingInput, time: "11:00" }),
  },
  billing: {
    path: "/billing",
    expectedPattern: /\$1,240\.50/,
    prepare: (client) => client.invoke("verify_identity", { account_last4: "4321", zip: "02139" }),
  },
  chat: {
    path: "/chat",
    expectedPattern: /4:30 PM/,
    prepare: (client) =>
      client.send("chat", { message: `Book a check-up on ${bookingInput.date}` }),
  },
};

export const pagesSuite: Suite = {
  name: "pages",
  needsPostgres: true,
  async run() {
    await using cleanup = new AsyncDisposableStack();
    const lighthouse = await loadLighthouse();
    const measurePage = async (name: string, target: PageTarget): Promise<PageMeasurement> => ({
      name,
      ...(await measurePageSize(target)),
      scores: await scorePage(lighthouse, target),
    });
    const { url, stop } = await startBareApp(EMPTY_APP);
    const empty = await measurePage("an empty Next page", {
      url,
      cookies: [],
      expectedPattern: /Empty/,
    }).finally(stop);
    const createPageTarget = await startSite(cleanup);
    const results: PageMeasurement[] = [];
    for (const [name, page] of Object.entries(PAGES))
      results.push(await measurePage(name, await createPageTarget(page)));
    return buildReport(empty, results);
  },
};

async function startSite(
  cleanup: AsyncDisposableStack,
): Promise<(page: Page) => Promise<PageTarget>> {
  const { url: databaseUrl, db } = await createTemporaryDatabase(cleanup);
  await seedBenchBusiness(db);
  await seedSampleAccounts(db);
  const { url, kill } = await startServer({ databaseUrl, env: await createSiteSettings(cleanup) });
  cleanup.defer(kill);
  // The holder of a sample account. Each page uses a new session.
  const { id } = await createTestUser(db, { email: "jordan@example.com" });
  const service = await db.service.findFirstOrThrow({ where: { name: bookingInput.service } });
  const { timeZone } = await readSettings(db);
  const startsAt = getInstantAtLocalTime(bookingInput.date, "14:00", timeZone);
  const choice = { service: service.id, start: new Date(startsAt).toISOString() };
  return async ({ path, expectedPattern, prepare }) => {
    const client = prepare ? await createSignedInClient(url, db, id) : createHttpClient(url);
    await prepare?.(client);
    const cookies = [...client.cookies].map(([name, value]) => ({ name, value, url }));
    const pagePath = typeof path === "string" ? path : path(choice);
    return { url: url + pagePath, cookies, expectedPattern };
  };
}

type PageMeasurement = { name: string; scores: CategoryScore[] } & Awaited<
  ReturnType<typeof measurePageSize>
>;

function buildReport(empty: PageMeasurement, results: PageMeasurement[]): Report {
  const emptyKb = empty.scriptKb;
  const title =
    "A first visit in Chromium, gzipped, with inline scripts counted as HTML. Lighthouse's mobile scores\n" +
    `are the median of ${RUN_COUNT}. If the empty page's performance is low too, the machine is busy.`;
  const columns = ["Page", "Scripts, kB", "Above empty", "HTML, kB", ...CATEGORIES];
  const rows = [empty, ...results].map(({ name, scriptKb, htmlKb, scores }) => [
    name,
    scriptKb,
    scriptKb - emptyKb,
    htmlKb,
    ...scores.map(({ score }) => score),
  ]);
  const targets = results.flatMap(({ name, scriptKb, scores }) => [
    {
      name: `${name}, kB of scripts above empty`,
      value: scriptKb - emptyKb,
      atMost: MAX_EXTRA_KB,
    },
    ...scores.map(({ category, score, failedAudits }) => ({
      name: `${name}, ${category}${failedAudits.length > 0 ? ` (${failedAudits.join("; ")})` : ""}`,
      value: score,
      atLeast: MIN_SCORE,
    })),
  ]);
  return { tables: [{ title, columns, rows }], targets };
}
