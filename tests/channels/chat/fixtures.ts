import { seedSampleAccounts } from "@/lib/demo/seed/seed-accounts";
import { seedSampleBusiness } from "@/lib/demo/seed/seed-business";
import { createTestApp, test as base } from "@/tests/support/fixtures";
import { createRuntimeClient } from "@/tests/support/runtime-client";
import { createTestUser } from "@/tests/support/sign-up";

export function createChatClient(app, actor) {
  const say = (message: string) => app.runtime.chat(actor, { message });
  return {
    ...createRuntimeClient(app.runtime, actor),
    say,
    /** Sends `messages` in order, and returns the last result. */
    async sayAll(...messages: string[]) {
      let result;
      for (const message of messages) result = await say(message);
      return result;
    },
    history: async () => (await app.runtime.view(actor)).history.map(({ text }) => text),
  };
}

/** Opens Jordan's chat with the sample business. The clock is at Monday, March 1, 07:00. */
export const test = base.extend("openChat", ({ db, clock }) => async (overrides = {}) => {
  await seedSampleBusiness(db);
  await seedSampleAccounts(db, clock.now());
  const app = createTestApp({ db, clock: clock.now, ...overrides });
  return createChatClient(
    app,
    await createTestUser(db, { name: "Jordan Lee", email: "jordan@example.com" }),
  );
});

export const BOOKING_MESSAGE = "I'd like a cleaning tomorrow at 10";
export const VERIFICATION_MESSAGE = "It ends in 4321 and my zip is 02139";
