import { HOME_PATHS } from "@/app/_server/home-path";
import type { BrowserActor } from "@/lib/platform/context/actor";

export interface NavigationItem {
  href: string;
  label: string;
  /** The path prefixes for which the item is current. Defaults to `href`. */
  sections?: string[];
}

export type NavigationLink = NavigationItem & { isCurrent: boolean };

interface Navigation {
  links: NavigationLink[];
  /** The link to sign in, or to the staff workspace. */
  areaLink: NavigationLink | null;
}

const CUSTOMER_ITEMS: NavigationItem[] = [
  { href: "/", label: "Book", sections: ["/services"] },
  { href: "/appointments", label: "My appointments" },
  { href: "/billing", label: "Billing" },
  { href: "/chat", label: "Chat" },
  { href: "/profile", label: "Profile" },
];

export function isCurrentPath(
  { href, sections = [href] }: Omit<NavigationItem, "label">,
  path: string,
): boolean {
  const pathname = `${path.split("?")[0] ?? ""}/`;
  return pathname === `${href}/` || sections.some((section) => pathname.startsWith(`${section}/`));
}

/** Builds the customer header's links, with `isCurrent` set from `path`. */
export function buildNavigation(
  user: BrowserActor | null,
  path: string,
  isChatEnabled = true,
): Navigation {
  const toLink = (item: NavigationItem): NavigationLink => ({
    ...item,
    ...(item.href === "/chat" && !isChatEnabled && { label: "Chat (off)" }),
    isCurrent: isCurrentPath(item, path),
  });
  if (!user) return { links: [], areaLink: toLink({ href: "/sign-in", label: "Sign in" }) };
  if (user.kind === "bill_link") {
    const items = CUSTOMER_ITEMS.filter(({ href }) => href === "/billing");
    return { links: items.map(toLink), areaLink: null };
  }
  if (user.role === "customer") return { links: CUSTOMER_ITEMS.map(toLink), areaLink: null };
  const label = user.role === "provider" ? "My schedule" : "Staff";
  return {
    links: CUSTOMER_ITEMS.map(toLink),
    areaLink: toLink({ href: HOME_PATHS[user.role], label }),
  };
}
