import type { RootContext } from "@/lib/platform/context/app-context";

export type NotificationCategory =
  "sign_in" | "transactional" | "appointment_reminder" | "collections";

interface NotificationRequest {
  category: NotificationCategory;
  channel: string;
  params: unknown;
}

/** Permission to send. `ContactRules` extend it with the snapshot that they evaluated. */
export interface NotificationAuthorization {
  category: NotificationCategory;
}

/** Applies consent, contact stops, holds and hours; null denies. Outreach implements it. */
export type ContactRules = (
  context: RootContext,
  request: NotificationRequest,
) => Promise<NotificationAuthorization | null>;

type Requirement = "none" | "contact_rules";

const REQUIREMENTS = new Map<string, Partial<Record<NotificationCategory, Requirement>>>([
  [
    "email",
    {
      sign_in: "none",
      transactional: "none",
      appointment_reminder: "none",
      collections: "contact_rules",
    },
  ],
  ["call", { collections: "contact_rules" }],
]);

/**
 * Runs at send time. Returns null for an unknown `request.channel`, for a category that the channel
 * does not carry, and for one that needs `contactRules` if they are absent or deny it.
 */
export async function authorizeNotification(
  context: RootContext,
  request: NotificationRequest,
  contactRules?: ContactRules,
): Promise<NotificationAuthorization | null> {
  const { channel, category } = request;
  const requirement = REQUIREMENTS.get(channel)?.[category];
  if (requirement === "contact_rules") return (await contactRules?.(context, request)) ?? null;
  return requirement === "none" ? { category } : null;
}
