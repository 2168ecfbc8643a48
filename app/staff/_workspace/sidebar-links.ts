import {
  CalendarCheck,
  CalendarDays,
  CalendarOff,
  ChartColumn,
  ClipboardCheck,
  Inbox,
  Phone,
  Settings,
  Users,
  Wallet,
  type LucideIcon,
} from "lucide-react";
import {
  isCurrentPath,
  type NavigationItem,
  type NavigationLink,
} from "@/app/_components/navigation";
import { MY_SCHEDULE_PATH } from "@/app/_server/home-path";
import { CALENDAR_PATH, PEOPLE_PATH, TIME_OFF_PATH } from "@/app/staff/_front-desk/paths";
import type { Role } from "@/lib/platform/context/actor";
import type { BusinessSettings } from "@/lib/platform/settings/business-settings";
import { formatPeopleLabel } from "./customer-noun";

interface SidebarItem extends NavigationItem {
  icon: LucideIcon;
  /** The key that opens the item when it follows `g`. */
  shortcutKey?: string;
  hasInboxCount?: boolean;
}

export type SidebarLink = SidebarItem & NavigationLink;

const toStaffPaths = (...names: string[]): string[] => names.map((name) => `/staff/${name}`);

const SETTINGS_ITEM: SidebarItem = {
  href: "/staff/settings",
  label: "Settings",
  icon: Settings,
  sections: toStaffPaths("settings", "setup", "status", "imports", "outreach", "studio", "audit"),
};

const MY_SCHEDULE_ITEM: SidebarItem = {
  href: MY_SCHEDULE_PATH,
  label: "My schedule",
  icon: CalendarCheck,
};

function listSidebarItems(
  role: Role,
  noun: BusinessSettings["customerNoun"],
  hasProvider: boolean,
): SidebarItem[] {
  if (role === "provider") return [MY_SCHEDULE_ITEM];
  return [
    {
      href: CALENDAR_PATH,
      label: "Schedule",
      icon: CalendarDays,
      shortcutKey: "s",
      sections: toStaffPaths("calendar", "appointments"),
    },
    ...(hasProvider ? [MY_SCHEDULE_ITEM] : []),
    {
      href: "/staff/inbox",
      label: "Inbox",
      icon: Inbox,
      shortcutKey: "i",
      hasInboxCount: true,
      sections: toStaffPaths("inbox", "cases", "requests"),
    },
    { href: PEOPLE_PATH, label: formatPeopleLabel(noun), icon: Users, shortcutKey: "p" },
    {
      href: "/staff/accounts",
      label: "Accounts",
      icon: Wallet,
      shortcutKey: "b",
      sections: toStaffPaths("accounts", "statements", "receipts"),
    },
    { href: "/staff/calls", label: "Calls", icon: Phone },
    { href: "/staff/close", label: "Close of day", icon: ClipboardCheck },
    { href: "/staff/dashboard", label: "Dashboard", icon: ChartColumn },
    {
      href: TIME_OFF_PATH,
      label: "Time off",
      icon: CalendarOff,
      sections: toStaffPaths("time-off", "conflicts"),
    },
    ...(role === "owner" ? [SETTINGS_ITEM] : []),
  ];
}

/** Builds the links that `role` can open, with `isCurrent` set from `path`. */
export function buildSidebarLinks(
  role: Role,
  noun: BusinessSettings["customerNoun"],
  path: string,
  hasProvider = false,
): SidebarLink[] {
  return listSidebarItems(role, noun, hasProvider).map((item) => ({
    ...item,
    isCurrent: isCurrentPath(item, path),
  }));
}
