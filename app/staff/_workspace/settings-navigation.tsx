import type { ReactNode } from "react";
import type { LinkCard } from "@/app/_components/link-card";
import { isCurrentPath } from "@/app/_components/navigation";
import { TIME_OFF_PATH } from "@/app/staff/_front-desk/paths";

const createLink = (path: string, title: string, description: string): LinkCard => ({
  href: path.startsWith("/") ? path : `/staff/settings/${path}`,
  title,
  description,
});

export const SETTINGS_LINK_GROUPS = {
  "Your business": [
    createLink("/staff/setup", "Get started", "The few steps to your first online booking."),
    createLink(
      "business",
      "Business details",
      "Name, address, opening hours, time zone and currency.",
    ),
    createLink("look", "Logo and color", "How your pages and your email look."),
    createLink("chat", "Chat and answers", "Answer common questions, or turn chat off."),
    createLink("staff", "Staff", "Invite people, change their role or remove them."),
    createLink(
      "/staff/imports",
      "Import",
      "Bring in accounts, people and appointments from a file.",
    ),
    createLink("/staff/audit", "Audit log", "Who did what, and when."),
  ],
  "Booking and billing": [
    createLink("services", "Services", "What can be booked, for how long and at what price."),
    createLink("providers", "Providers", "Who is booked, with their hours and breaks."),
    createLink("rooms", "Rooms", "Rooms, chairs or anything else that a service needs."),
    createLink("holidays", "Holidays", "Dates when the whole business is closed."),
    createLink(TIME_OFF_PATH, "Time off", "When one provider is away."),
    createLink("limits", "Booking limits", "How much one customer or caller can book."),
    createLink("embed", "Booking on your website", "Put the calendar on your own site."),
    createLink("rules", "Reminders and plans", "Reminders, payment plans and how to pay."),
    createLink(
      "/staff/outreach",
      "Outreach",
      "Emails and calls about bills, and the grace period.",
    ),
  ],
  Connections: [
    createLink("mail", "Email", "The server that sends sign-in codes and confirmations."),
    createLink("address", "Web address", "Where the links in your email lead."),
    createLink("sign-on", "Single sign-on", "Let people sign in with an OpenID Connect provider."),
    createLink("/staff/studio", "Phone agent", "Connect jambonz Agent Studio."),
    createLink("/staff/status", "Status", "Test each connection, and retry email that failed."),
  ],
};

/** The links beside a settings page on a wide screen. Null if `path` is not a settings page. */
export function SettingsNavigation({ path }: { path: string }): ReactNode {
  const links = Object.values(SETTINGS_LINK_GROUPS).flat();
  const current = links.find(({ href }) => isCurrentPath({ href }, path));
  if (!current || current.href === TIME_OFF_PATH) return null;
  return (
    <nav
      aria-label="Settings"
      className="sticky top-0 hidden h-dvh w-52 shrink-0 space-y-4 overflow-y-auto border-r border-line px-3 py-5 xl:block print:hidden"
    >
      {Object.entries(SETTINGS_LINK_GROUPS).map(([group, groupLinks]) => (
        <div key={group}>
          <p className="px-2.5 pb-1 text-xs font-medium text-muted">{group}</p>
          {groupLinks.map((link) => (
            <a
              key={link.href}
              href={link.href}
              aria-current={link === current ? "page" : undefined}
              className="block rounded-lg px-2.5 py-1 hover:bg-white aria-[current]:bg-accent-soft aria-[current]:font-medium aria-[current]:text-accent"
            >
              {link.title}
            </a>
          ))}
        </div>
      ))}
    </nav>
  );
}
