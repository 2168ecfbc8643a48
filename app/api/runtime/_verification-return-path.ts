import { LocalPath, withQuery } from "@/app/_server/local-path";

const STEP_PATH = "/step";

/** Each of these would render the verification form again. */
const VERIFICATION_QUERY_KEYS = ["again", "claimed", "accountId"];
const NON_RETURN_PATHS = ["/", "/billing", "/tools/verify_identity"];

/**
 * A page that needs verification renders the form at its own URL, so `referer` is the page to
 * return to. A failed attempt is rendered at `/step`, which keeps that page in `next`.
 */
export function getPathAfterVerification(referer: string | null, resultPath: string): string {
  const url = URL.parse(referer ?? "");
  if (url === null) return resultPath;
  for (const key of VERIFICATION_QUERY_KEYS) url.searchParams.delete(key);
  const returnPath = LocalPath.parse(
    url.pathname === STEP_PATH ? url.searchParams.get("next") : url.pathname + url.search,
  );
  if (NON_RETURN_PATHS.includes(returnPath)) return resultPath;
  return resultPath === STEP_PATH ? withQuery(STEP_PATH, { next: returnPath }) : returnPath;
}
