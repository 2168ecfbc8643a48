import { z } from "zod";
import { createCustomerRequest } from "@/lib/features/requests";
import { getActorKey } from "@/lib/platform/context/actor";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { createErrorWithReason } from "@/lib/runtime/errors";
import { defineLocalWriteTool } from "@/lib/runtime/tools/define-tool";
import { contactFields, defineTextField } from "@/lib/runtime/tools/field-schemas";
import { formatPhone } from "@/lib/shared/text/contact-details";
import { isCallbackLimitReached } from "./callback-limit";
import {
  appendToOpenRequest,
  buildRequestRecordedResult,
  checkOpenRequestLimit,
  identifyRequester,
  INVALID_PHONE_FAILURE,
  isRecordedRequestOpen,
  MAX_REASON_LENGTH,
  REQUEST_APPENDED_MESSAGE,
} from "./customer-requests";
import { getVerifiedAccountName } from "./require-verified-account";

const CALLBACK_MESSAGE = "Someone will call you during opening hours.";

export const requestCallbackTool = defineLocalWriteTool({
  id: "request_callback",
  allowsBillLink: true,
  title: "Ask us to call you",
  description:
    "Ask a member of staff to call the customer back. It needs no verification, and is never for emergencies.",
  input: z.strictObject({
    reason: defineTextField("What it is about", MAX_REASON_LENGTH).optional(),
    name: contactFields.name.optional(),
    phone: contactFields.phone.optional(),
  }),
  spoken: { flag: "recorded" },
  repeatKey: ({ phone = "", reason = "", name = "" }) => [
    phone.replace(/\D/g, "").slice(-10),
    reason,
    name,
  ],
  isResultCurrent: isRecordedRequestOpen,

  async freeze({ reason = "", ...input }, context) {
    const requester = await identifyRequester(context, input);
    if (!requester?.phone) return INVALID_PHONE_FAILURE;
    const phone = formatPhone(requester.phone, (await getSettings(context)).country);
    const preview = {
      name: requester.name,
      phone,
      about: reason,
      account: await getVerifiedAccountName(context),
    };
    return {
      ok: true,
      request: { ...requester, details: reason },
      preview,
      lockKey: `requests:${getActorKey(context.actor)}`,
    };
  },

  async apply(request, context) {
    const kind = "callback";
    const openReference = await appendToOpenRequest(
      context,
      { kind, phone: request.phone },
      request,
    );
    if (openReference !== null)
      return buildRequestRecordedResult(
        openReference,
        `${REQUEST_APPENDED_MESSAGE} ${CALLBACK_MESSAGE}`,
      );
    const failure = await checkOpenRequestLimit(context, { kind, accountId: request.accountId });
    if (failure) return failure;
    if (await isCallbackLimitReached(context, request.phone)) {
      const message =
        "We already have callback requests for this number, and will answer those first.";
      return { ok: false, error: createErrorWithReason("TOOL_REJECTED", message) };
    }
    const customerRequest = await createCustomerRequest(context, {
      ...request,
      kind,
      channel: context.channel,
      actor: getActorKey(context.actor),
    });
    return buildRequestRecordedResult(customerRequest.reference, CALLBACK_MESSAGE);
  },
});
