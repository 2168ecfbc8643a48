import { z } from "zod";
import { defineNotification } from "@/lib/platform/notifications/template";

/** Tells staff that the global limit on failed verifications was reached. */
export const verificationAlertNotification = defineNotification({
  name: "verification_alert_email",
  category: "transactional",
  payload: z.object({ to: z.string(), failureCount: z.int() }),
  render: ({ to, failureCount }, { business, portalUrl }) => ({
    to,
    subject: `Many callers are failing verification: ${business.name}`,
    heading: "Someone may be guessing at accounts",
    paragraphs: [
      `${failureCount} checks by phone or MCP have failed within an hour. Until that hour is over, every caller is also asked for their last name.`,
    ],
    action: { label: "See the calls", url: new URL("/staff/calls", portalUrl).href },
  }),
});
