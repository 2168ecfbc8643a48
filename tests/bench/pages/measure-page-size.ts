import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { chromium, type Response } from "@playwright/test";
import playwright from "@/playwright.config.js";
import { assertPageMatches } from "../page-assertions";

/** A page's URL, with the session cookies to request it with. */
export interface PageTarget {
  url: string;
  cookies: { name: string; value: string; url: string }[];
  /** Distinguishes the page from an error page or a redirect to sign-in. */
  expectedPattern: RegExp;
}

export const { launchOptions } = playwright.use;

/** Returns the gzipped kB that Chromium fetches with an empty cache, until the network is idle. */
export async function measurePageSize({ url, cookies, expectedPattern }: PageTarget) {
  const browser = await chromium.launch(launchOptions);
  try {
    const page = await browser.newPage();
    await page.context().addCookies(cookies);
    const scripts: Response[] = [];
    page.on("response", (response) => {
      if (response.request().resourceType() === "script") scripts.push(response);
    });
    const document = await page.goto(url, { waitUntil: "networkidle" });
    assertPageMatches(await document.text(), expectedPattern);
    return { scriptKb: await sumGzippedKb(scripts), htmlKb: await sumGzippedKb([document]) };
  } finally {
    await browser.close();
  }
}

async function sumGzippedKb(responses: Response[]): Promise<number> {
  let bytes = 0;
  for (const response of responses) {
    assert(response.ok(), `${response.url()} answered ${response.status()}`);
    bytes += gzipSync(await response.body()).length;
  }
  return bytes / 1000;
}
