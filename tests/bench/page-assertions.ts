import assert from "node:assert/strict";
import { renderHttpErrorScreen } from "@/app/_components/http-error-screens";
import { toFailure } from "@/lib/shared/result";

const { title } = renderHttpErrorScreen(toFailure("INTERNAL_ERROR", ""));

/** Error pages are served with HTTP 200, so they are detected by title. */
export function isErrorPage(html: string): boolean {
  return html.includes(title.replaceAll("'", "&#x27;"));
}

export function assertPageMatches(html: string, expectedPattern: RegExp): void {
  if (expectedPattern.test(html)) return;
  assert.fail(`The page "${/<title>([^<]*)/.exec(html)?.[1]}" does not show ${expectedPattern}`);
}
