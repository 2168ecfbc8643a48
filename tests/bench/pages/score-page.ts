import assert from "node:assert/strict";
import path from "node:path";
import { chromium } from "@playwright/test";
import { findFreePort } from "@/tests/support/find-free-port";
import { installPackages } from "../install-packages";
import { assertPageMatches } from "../page-assertions";
import { launchOptions, type PageTarget } from "./measure-page-size";

export const CATEGORIES = ["performance", "accessibility", "best-practices", "seo"];

export const RUN_COUNT = Number(process.env.BENCH_LIGHTHOUSE_RUNS ?? 3);

export interface CategoryScore {
  category: string;
  score: number;
  /** The weighted audits that scored below 0.9. */
  failedAudits: string[];
}

export async function loadLighthouse() {
  installPackages(path.join(import.meta.dirname, "lighthouse"));
  return (await import("./lighthouse/packages.mjs")).lighthouse;
}

type Lighthouse = Awaited<ReturnType<typeof loadLighthouse>>;

/** With Lighthouse's defaults, a mid-range phone on slow 4G. Of several runs, the median in speed. */
export async function scorePage(
  lighthouse: Lighthouse,
  target: PageTarget,
): Promise<CategoryScore[]> {
  const port = await findFreePort();
  // Lighthouse opens its tab in the browser's default context, and only a persistent one is that.
  const browser = await chromium.launchPersistentContext("", {
    ...launchOptions,
    args: [`--remote-debugging-port=${port}`],
    viewport: null,
  });
  try {
    await browser.addCookies(target.cookies);
    const runs: CategoryScore[][] = [];
    while (runs.length < RUN_COUNT) {
      const flags = { port, onlyCategories: CATEGORIES, enableErrorReporting: false };
      const { lhr, artifacts } = await lighthouse(target.url, flags);
      assert.equal(lhr.runtimeError, undefined);
      assertPageMatches(artifacts.MainDocumentContent, target.expectedPattern);
      runs.push(CATEGORIES.map((category) => getCategoryScore(lhr, category)));
    }
    return runs.toSorted(([one], [other]) => one.score - other.score)[Math.floor(RUN_COUNT / 2)];
  } finally {
    await browser.close();
  }
}

function getCategoryScore({ categories, audits }, category: string): CategoryScore {
  const { score, auditRefs } = categories[category];
  const failedAudits = auditRefs
    .filter(({ id, weight }) => weight > 0 && audits[id].score < 0.9)
    .map(({ id }) => [id, audits[id].displayValue].filter(Boolean).join(" "));
  return { category, score: Math.round(100 * score), failedAudits };
}
