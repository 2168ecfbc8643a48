import { getHttpStatus } from "@/app/_server/http-errors";
import type { Failure } from "@/lib/shared/result";
import { HomeLink } from "./home-link";
import type { Screen } from "./screen";

export function renderHttpErrorScreen(failure: Failure): Screen {
  const status = getHttpStatus(failure);
  const title = status === 403 ? "You can't open this page" : "We can't show this page";
  return { title, lead: failure.error.message, content: <HomeLink />, icon: "info", status };
}

/** Also used for another user's record. Next's `notFound()` renders blank without JavaScript. */
export const notFoundScreen: Screen = {
  title: "Page not found",
  lead: "There is nothing at this address for this sign-in. Check the link, and who you are signed in as.",
  content: (
    <>
      <meta name="robots" content="noindex" />
      <HomeLink />
    </>
  ),
  icon: "info",
  status: 404,
};
