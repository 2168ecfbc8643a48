import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { LocalPath } from "@/app/_server/local-path";
import { createTurnRouteDoc } from "../_route-docs";
import { getTurnOrigin, toTurnResponse } from "../_turn-response";

export const POST = defineRoute(
  {
    access: "billing",
    input: z.object({ next: z.string().optional().describe("The page that a form post opens") }),
    about: createTurnRouteDoc("Drop the pending flow, which undoes nothing"),
  },
  async ({ app, actor, input, request }) => {
    const origin = getTurnOrigin(request);
    const result = await app.runtime.cancel(actor, origin);
    return input.next !== undefined && result.status === "completed" && !origin.isInChat
      ? { json: result, page: LocalPath.parse(input.next) }
      : toTurnResponse(request, result);
  },
);
