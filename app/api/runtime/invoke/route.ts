import { defineRoute } from "@/app/_server/define-route";
import { InvokeInput } from "@/lib/runtime/turn/turn-commands";
import { createTurnRouteDoc } from "../_route-docs";
import { getTurnOrigin, toTurnResponse } from "../_turn-response";
import { parseInvocationForm } from "./_parse-invocation-form";

export const POST = defineRoute(
  {
    access: "billing",
    input: InvokeInput,
    fromForm: parseInvocationForm,
    about: createTurnRouteDoc("Start a tool, in place of the pending flow"),
  },
  async ({ app, actor, input, request }) =>
    toTurnResponse(
      request,
      await app.runtime.invoke(actor, { ...input, ...getTurnOrigin(request) }),
    ),
);
