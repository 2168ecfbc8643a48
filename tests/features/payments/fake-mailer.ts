import { MAIL_FROM, PORTAL_URL } from "@/tests/support/fixtures";

/** Records each email, with its send time as `at`. */
export function createFakeMailer(clock) {
  const sent = [];
  return {
    sent,
    findByHeading: (heading) => sent.filter((email) => email.heading === heading),
    addresses: async () => ({ from: MAIL_FROM, portalUrl: PORTAL_URL }),
    send: async (email) => void sent.push({ ...email, at: clock() }),
    verify: async () => {},
  };
}
