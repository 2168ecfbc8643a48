import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { ACCESS_ERRORS } from "@/app/_server/http-errors";
import { createRedirectResponse } from "@/app/_server/responses";
import { getOptOutPath, parseOptOutToken, recordOptOut } from "@/lib/features/outreach";

/** For a mail client that sends GET to the List-Unsubscribe URL instead of POST. */
export const GET = defineRoute({ access: "public" }, ({ params }) =>
  createRedirectResponse(getOptOutPath(encodeURIComponent(String(params.token)))),
);

export const POST = defineRoute(
  { access: "public", form: z.object({ from: z.string().optional() }) },
  async ({ app, context, input, params }) => {
    const token = String(params.token);
    const recipient = parseOptOutToken(app.secret, token);
    if (recipient === null) return ACCESS_ERRORS.not_found;
    await recordOptOut(context, recipient);
    // RFC 8058 forbids a redirect in response to a mail client's POST.
    return {
      json: { stopped: true },
      page: input.from === "page" ? getOptOutPath(token) : undefined,
    };
  },
);
