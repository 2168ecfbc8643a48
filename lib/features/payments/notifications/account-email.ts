import type { NotificationContext, RenderedEmail } from "@/lib/platform/notifications/template";

export interface AccountEmail extends Pick<RenderedEmail, "heading" | "paragraphs" | "facts"> {
  subject?: string;
  /** `path` is relative to the portal, or an absolute URL. */
  link?: { label: string; path: string };
}

/** The default `subject` does not disclose that there is a debt. */
export function renderAccountEmail(
  { business, portalUrl }: NotificationContext,
  to: string,
  {
    subject = "About your account",
    link = { label: "See your account", path: "/billing" },
    ...content
  }: AccountEmail,
): RenderedEmail {
  return {
    ...content,
    to,
    subject: `${subject}: ${business.name}`,
    action: { label: link.label, url: new URL(link.path, portalUrl).href },
  };
}

export function getStaffAccountLink(accountId: string): AccountEmail["link"] {
  return { label: "Open the account", path: `/staff/accounts/${accountId}` };
}
