import { defineRoute } from "@/app/_server/define-route";
import { toExpectedGrants } from "@/lib/features/billing";
import { ChatInput } from "@/lib/runtime/turn/turn-commands";
import { createTurnRouteDoc } from "../_route-docs";
import { toTurnResponse } from "../_turn-response";

export const POST = defineRoute(
  {
    access: "customer",
    input: ChatInput,
    fromForm: ({ message, accountId }) => ({
      message,
      expectedGrants: toExpectedGrants(accountId),
    }),
    about: createTurnRouteDoc("Send a typed message, which can never confirm"),
  },
  async ({ app, actor, input, request }) =>
    toTurnResponse(request, await app.runtime.chat(actor, input), true),
);
