import { defineRoute } from "@/app/_server/define-route";
import { createBadRequestError } from "@/app/_server/http-errors";
import { CALL_COMPLETED_EVENT, CallResult } from "@/lib/channels/studio/call-result";
import { CallEvent, recordCallEvent } from "@/lib/channels/studio/record-call-event";
import { recordCallResult } from "@/lib/channels/studio/record-call-result";
import { isSignedStudioEvent } from "@/lib/platform/auth/studio/authenticate-studio";
import { isSimulation } from "@/lib/platform/auth/studio/studio-simulation";
import { isJsonObject } from "@/lib/shared/json";
import { parseJsonObject } from "../_parse-request";

export const POST = defineRoute(
  {
    access: "credential",
    credential: (payload) => isSignedStudioEvent(payload, payload.app.clock()) || null,
    maxBodyBytes: 256 * 1024,
  },
  async ({ app, context, request, body }) => {
    // The signature covers the body's `event`, but not the event header.
    const payload = parseJsonObject(body);
    if (typeof payload?.event !== "string")
      return createBadRequestError("Send a JSON object with an `event`.");
    const data = isJsonObject(payload.data) ? payload.data : {};
    if (isSimulation(request.headers, payload.simulation, data.simulation))
      return { json: { stored: false } };
    const result =
      payload.event === CALL_COMPLETED_EVENT ? CallResult.safeParse(payload).data : undefined;
    const event = result ? undefined : CallEvent.safeParse(payload).data;
    if (result) await recordCallResult(context, app.catalog, result);
    if (event) await recordCallEvent(context, event);
    // An event without a call id also gets a 200: after three failures Studio stops a call's
    // events.
    return { json: { stored: Boolean(result ?? event) } };
  },
);
