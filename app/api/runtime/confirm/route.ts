import { defineRoute } from "@/app/_server/define-route";
import { getConfig } from "@/lib/platform/config/config";
import { ConfirmInput } from "@/lib/runtime/turn/turn-commands";
import { findCheckoutRedirect } from "../_find-checkout-redirect";
import { createTurnRouteDoc } from "../_route-docs";
import { getTurnOrigin, toTurnResponse } from "../_turn-response";

const ARGUMENT_PREFIX = "arguments.";

/** A field such as `arguments.notes` is an amendment. A form submits each line break as CRLF. */
function parseConfirmationForm(form: Record<string, unknown>): unknown {
  const entries = Object.entries(form)
    .filter(([name]) => name.startsWith(ARGUMENT_PREFIX))
    .map(([name, value]): [string, unknown] => [
      name.slice(ARGUMENT_PREFIX.length),
      typeof value === "string" ? value.replaceAll("\r\n", "\n") : value,
    ]);
  return {
    confirmationId: form.confirmationId,
    ...(entries.length > 0 && { amendments: Object.fromEntries(entries) }),
  };
}

export const POST = defineRoute(
  {
    access: "billing",
    input: ConfirmInput,
    fromForm: parseConfirmationForm,
    about: createTurnRouteDoc("Approve the previewed write; repeating it is safe"),
  },
  async ({ app, actor, context, input, request }) => {
    const origin = getTurnOrigin(request);
    const result = await app.runtime.confirm(actor, { ...input, ...origin });
    const page = origin.isInChat
      ? null
      : await findCheckoutRedirect(context, result, getConfig().AUTH_URL);
    return page === null ? toTurnResponse(request, result) : { json: result, page };
  },
);
