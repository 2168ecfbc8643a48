import { expect } from "vitest";
import { createHttpClient } from "../support/http-client";
import type { launchServer } from "./workspace";

export const OWNER_TOKEN_PATTERN = /(?<=\/first-owner\?token=)\S+/;

/** Fetches a page and every stylesheet, font and script that it needs. */
export async function expectPageAssetsToLoad(url: string) {
  const load = async (address: URL, type: string) => {
    const response = await fetch(address);
    expect(response.status, address.href).toBe(200);
    expect(response.headers.get("content-type"), address.href).toContain(type);
    return response.text();
  };
  const extractLinks = (text: string, pattern: RegExp, base: URL) =>
    [...text.matchAll(pattern)].map(([, link]) => new URL(link!, base));

  const page = new URL(url);
  const html = await load(page, "text/html");
  const scripts = extractLinks(html, /<script src="([^"]+)"/g, page);
  const fonts: URL[] = [];
  for (const sheet of extractLinks(html, /<link rel="stylesheet" href="([^"]+)"/g, page)) {
    const css = await load(sheet, "text/css");
    fonts.push(...extractLinks(css, /url\("?([^)"]+\.woff2)"?\)/g, sheet));
  }
  expect(fonts).not.toEqual([]);
  expect(scripts).not.toEqual([]);
  for (const font of fonts) await load(font, "font/woff2");
  for (const script of scripts) await load(script, "javascript");
  await load(new URL("/problem.css", page), "text/css");
}

/** Follows the link that a first start prints, and returns the signed-in owner. */
export async function signInAsFirstOwner(server: Awaited<ReturnType<typeof launchServer>>) {
  const owner = createHttpClient(server.url);
  const claim = {
    token: await server.waitForOutput(OWNER_TOKEN_PATTERN),
    email: "owner@example.com",
  };
  expect((await owner.post("/api/first-owner", claim)).status).toBe(200);
  return owner;
}
