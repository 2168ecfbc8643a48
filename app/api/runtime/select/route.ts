import { defineRoute } from "@/app/_server/define-route";
import { SelectInput } from "@/lib/runtime/turn/turn-commands";
import { createTurnRouteDoc } from "../_route-docs";
import { getTurnOrigin, toTurnResponse } from "../_turn-response";

export const POST = defineRoute(
  {
    access: "billing",
    input: SelectInput,
    about: createTurnRouteDoc("Choose one of the options on offer"),
  },
  async ({ app, actor, input, request }) =>
    toTurnResponse(
      request,
      await app.runtime.select(actor, { ...input, ...getTurnOrigin(request) }),
    ),
);
