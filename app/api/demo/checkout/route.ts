import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { ACCESS_ERRORS } from "@/app/_server/http-errors";
import { fakeStripeFile } from "@/lib/demo/stripe/fake-stripe-state";
import { postToDemoStripe } from "@/lib/demo/stripe/post-to-demo-stripe";
import { getConfig } from "@/lib/platform/config/config";

/** Completes the fake Checkout Session with the id `session`. */
export const POST = defineRoute(
  { access: "demo", form: z.object({ session: z.string() }) },
  async ({ input }) => {
    const { sessions } = await fakeStripeFile.load(getConfig().DATA_DIR);
    const session = sessions.find(({ id }) => id === input.session);
    if (!session) return ACCESS_ERRORS.not_found;
    await postToDemoStripe(`checkout/sessions/${session.id}/complete`);
    return { json: input, page: new URL(session.success_url).pathname };
  },
);
