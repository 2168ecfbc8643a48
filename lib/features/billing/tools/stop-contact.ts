import { z } from "zod";
import { createCustomerRequest } from "@/lib/features/requests";
import { getActorKey } from "@/lib/platform/context/actor";
import { defineLocalWriteTool } from "@/lib/runtime/tools/define-tool";
import { contactFields } from "@/lib/runtime/tools/field-schemas";
import { stopContact } from "../holds/contact-stops";
import { getVerifiedAccountId } from "../verification/account-grant";
import { buildLinkedAccountIdsSql } from "../verification/linked-accounts";
import {
  checkOpenRequestLimit,
  identifyRequester,
  INVALID_PHONE_FAILURE,
} from "./customer-requests";
import { getVerifiedAccountName } from "./require-verified-account";

/** Depends only on what the requester has verified, so it does not reveal whether an account exists. */
function describeContactStop(request: { accountId: string | null; email: string | null }): string {
  const stopped =
    request.accountId !== null
      ? "We will not call or email you reminders about any bill."
      : request.email !== null
        ? "We will not call your number or send reminders to your email address about any bill."
        : "We will not call that number about any bill. To stop reminder emails too, use the link at the end of one.";
  return `${stopped} Receipts and appointment emails still arrive, and any plan or autopay goes on.`;
}

export const stopContactTool = defineLocalWriteTool({
  id: "stop_contact",
  allowsBillLink: true,
  title: "Stop contacting me about bills",
  description:
    "Stop calls and reminders about bills. It needs no verification, but an unverified caller stops only calls. Autopay goes on.",
  input: z.strictObject({
    name: contactFields.name.optional(),
    phone: contactFields.phone.optional(),
  }),
  spoken: { flag: "recorded" },
  repeatKey: ({ phone = "" }, context) => [
    getVerifiedAccountId(context),
    phone.replace(/\D/g, "").slice(-10),
  ],

  async freeze(input, context) {
    const request = await identifyRequester(context, input);
    if (!request) return INVALID_PHONE_FAILURE;
    // A stop needs a phone number, an email address or an account.
    if (!request.phone && !request.email && !request.accountId) return INVALID_PHONE_FAILURE;
    return {
      ok: true,
      request,
      preview: {
        account: await getVerifiedAccountName(context),
        what_happens: describeContactStop(request),
      },
      lockKey: `requests:${getActorKey(context.actor)}`,
    };
  },

  async apply(request, context) {
    const { db, actor, channel } = context;
    const accounts = await db.$queryRaw<
      { id: string; email: string | null; phone: string | null }[]
    >`
      SELECT id, email, phone FROM "Account" WHERE id = ANY(ARRAY(
        ${buildLinkedAccountIdsSql(actor)}
        UNION SELECT id FROM "Account" WHERE id = ${request.accountId} OR phone = ${request.phone}))`;
    await stopContact(context, {
      requesterEmail: request.email,
      phones: [request.phone, ...accounts.map(({ phone }) => phone)],
      account: accounts.find(({ id }) => id === request.accountId) ?? null,
    });
    const kind = "stop_contact";
    if (
      accounts.length === 0 &&
      !(await checkOpenRequestLimit(context, { kind, accountId: null }))
    ) {
      await createCustomerRequest(context, {
        ...request,
        kind,
        details: "",
        channel,
        actor: getActorKey(actor),
      });
    }
    const message = describeContactStop(request);
    return { ok: true, data: { recorded: true, next_step: message }, message };
  },
});
