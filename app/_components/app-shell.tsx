import type { ReactNode } from "react";
import type { BrowserActor } from "@/lib/platform/context/actor";
import type { BusinessSettings } from "@/lib/platform/settings/business-settings";
import { PhoneLink } from "./business-details";
import { BusinessLogo } from "./business-logo";
import { buildNavigation, type NavigationLink } from "./navigation";

interface Props {
  business: BusinessSettings;
  user: BrowserActor | null;
  isDemo: boolean;
  path: string;
  children: ReactNode;
}

const NAV_ITEM_CLASS =
  "rounded-lg px-2.5 py-2 text-sm font-medium whitespace-nowrap text-muted hover:bg-paper hover:text-ink aria-[current]:bg-accent-soft aria-[current]:text-accent";

/** With more links than this, the navigation has its own row at every width. */
const MAX_INLINE_NAV_ITEMS = 4;

function NavLink({ href, label, isCurrent }: NavigationLink): ReactNode {
  return (
    <a href={href} aria-current={isCurrent ? "page" : undefined} className={NAV_ITEM_CLASS}>
      {label}
    </a>
  );
}

export function AppShell({ business, user, isDemo, path, children }: Props): ReactNode {
  const { links, areaLink } = buildNavigation(user, path, business.isChatEnabled);
  const isInline = links.length <= MAX_INLINE_NAV_ITEMS;
  return (
    <>
      <header className="border-b border-line bg-white print:hidden">
        <a
          href="#main"
          className="button sr-only focus:not-sr-only focus:absolute focus:m-2 focus:px-4"
        >
          Skip to content
        </a>
        {isDemo && (
          <p className="bg-ink px-4 py-2 text-center text-xs text-balance text-white sm:text-sm">
            This is a demo with made-up data.{" "}
            <a href="/demo/mail" className="font-medium underline underline-offset-4">
              Read its email
            </a>
            {" or "}
            <a href="/demo" className="font-medium underline underline-offset-4">
              try a lost reply
            </a>
          </p>
        )}
        <div className="mx-auto flex max-w-5xl flex-wrap items-center gap-x-2 gap-y-1 px-4 py-2 sm:px-6 sm:py-3">
          <a
            href="/"
            className="flex min-w-0 flex-1 items-center gap-2.5 py-1 font-semibold tracking-tight"
          >
            <BusinessLogo business={business} />
            <span className="line-clamp-2 leading-tight">{business.name}</span>
          </a>
          {links.length > 0 && (
            <nav
              aria-label="Main"
              className={`strip order-last grow basis-full gap-0.5 ${isInline ? "md:order-none md:mx-0 md:grow-0 md:basis-auto md:px-1" : ""}`}
            >
              {links.map((link) => (
                <NavLink key={link.href} {...link} />
              ))}
            </nav>
          )}
          <div className="-mr-2.5 flex items-center">
            {areaLink && <NavLink {...areaLink} />}
            {user && (
              <form method="post" action="/api/sign-out">
                <button className={NAV_ITEM_CLASS}>Sign out</button>
              </form>
            )}
          </div>
        </div>
      </header>
      {children}
      <footer className="border-t border-line text-sm text-muted">
        <div className="mx-auto flex max-w-5xl flex-wrap gap-x-6 gap-y-2 px-4 py-6 sm:px-6">
          <span className="font-medium text-ink">{business.name}</span>
          {business.address && <span>{business.address}</span>}
          {business.phone && <PhoneLink phone={business.phone} />}
          {user?.kind === "user" && (
            <span className="sm:ml-auto print:hidden">Signed in as {user.email}</span>
          )}
        </div>
      </footer>
    </>
  );
}
