import { ExternalLink, LogOut, Menu } from "lucide-react";
import type { ReactNode } from "react";
import { BusinessLogo } from "@/app/_components/business-logo";
import { HOME_PATHS } from "@/app/_server/home-path";
import { isStaffRole, type UserActor } from "@/lib/platform/context/actor";
import type { BusinessSettings } from "@/lib/platform/settings/business-settings";
import { ConnectionStatus, InboxCount } from "./live-updates";
import type { SidebarLink } from "./sidebar-links";

const MENU_ID = "workspace-menu";

const ITEM_CLASS =
  "flex min-h-11 w-full items-center gap-2.5 rounded-lg px-2.5 font-medium text-muted hover:bg-paper hover:text-ink aria-[current]:bg-accent-soft aria-[current]:text-accent lg:min-h-8";

interface Props {
  business: BusinessSettings;
  user: UserActor;
  isDemo: boolean;
  links: SidebarLink[];
  search: ReactNode;
}

function DemoNotice(): ReactNode {
  return (
    <p className="mb-2 rounded-lg bg-paper px-2.5 py-2 text-xs text-muted">
      This is a demo with made-up data.{" "}
      <a href="/demo/mail" className="link underline-offset-2">
        Read its email
      </a>
      {" or "}
      <a href="/demo" className="link underline-offset-2">
        try a lost reply
      </a>
    </p>
  );
}

/** Below `lg` it is a top bar, and its links are a native popover, which needs no JavaScript. */
export function Sidebar({ business, user, isDemo, links, search }: Props): ReactNode {
  return (
    <header className="flex shrink-0 flex-wrap items-center gap-x-1 border-b border-line bg-white px-3 py-1 lg:sticky lg:top-0 lg:h-dvh lg:w-56 lg:flex-col lg:flex-nowrap lg:items-stretch lg:gap-2 lg:overflow-y-auto lg:border-r lg:border-b-0 lg:py-3 print:hidden">
      <a
        href="#main"
        className="button sr-only z-50 focus:not-sr-only focus:absolute focus:px-4 focus:py-2"
      >
        Skip to content
      </a>
      <a
        href={HOME_PATHS[user.role]}
        className="flex min-w-0 flex-1 items-center gap-2.5 p-1 font-semibold tracking-tight lg:flex-none lg:[&>img]:max-w-16"
      >
        <BusinessLogo business={business} />
        <span className="line-clamp-2 leading-tight">{business.name}</span>
      </a>
      {search}
      <button
        popoverTarget={MENU_ID}
        className="flex min-h-11 items-center gap-1.5 rounded-lg px-2 font-medium hover:bg-paper lg:hidden"
      >
        <Menu aria-hidden className="size-5" />
        Menu
      </button>
      <div
        id={MENU_ID}
        popover="auto"
        className="top-14 right-2 bottom-auto left-auto max-h-[calc(100dvh-4rem)] w-64 flex-col justify-between gap-4 bg-white text-ink open:flex max-lg:rounded-2xl max-lg:border max-lg:border-line max-lg:p-2 max-lg:shadow-xl lg:static lg:flex lg:max-h-none lg:w-auto lg:flex-1 lg:overflow-visible"
      >
        <nav aria-label="Main" className="space-y-0.5">
          {links.map(({ href, label, icon: LinkIcon, isCurrent, hasInboxCount }) => (
            <a
              key={href}
              href={href}
              aria-current={isCurrent ? "page" : undefined}
              className={ITEM_CLASS}
            >
              <LinkIcon aria-hidden className="size-4 shrink-0" />
              {label}
              {hasInboxCount && <InboxCount />}
            </a>
          ))}
        </nav>
        <div className="space-y-0.5">
          {business.unreviewedBackupAt !== null && isStaffRole(user.role) && (
            <a
              href="/staff/outreach"
              className="mb-2 block rounded-lg bg-caution-soft px-2.5 py-2 text-xs text-caution underline"
            >
              A backup was restored. Bill reminders wait for an owner's review.
            </a>
          )}
          {isDemo && <DemoNotice />}
          <a href="/" className={ITEM_CLASS}>
            <ExternalLink aria-hidden className="size-4" />
            Customer site
          </a>
          <form method="post" action="/api/sign-out">
            <button className={ITEM_CLASS}>
              <LogOut aria-hidden className="size-4" />
              Sign out
            </button>
          </form>
          <p className="px-2.5 pt-1 text-xs text-muted">Signed in as {user.email}</p>
        </div>
      </div>
      <ConnectionStatus />
    </header>
  );
}
