import type { CSSProperties, ReactNode } from "react";
import { renderCustomerShell, type ShellProps } from "@/app/_server/define-page";
import { findOwnProvider } from "@/lib/features/booking";
import { countInboxItems, MAX_INBOX_COUNT } from "@/lib/features/inbox";
import { isStaffRole, isTeamRole } from "@/lib/platform/context/actor";
import { getChangeToken } from "@/lib/platform/events/change-token";
import { DocumentStyles } from "./document-styles";
import { LiveUpdatesProvider } from "./live-updates";
import { SearchControl } from "./search-control";
import { SettingsNavigation } from "./settings-navigation";
import { Sidebar } from "./sidebar";
import { buildSidebarLinks } from "./sidebar-links";
import "./workspace.css";

export async function renderStaffShell(props: ShellProps): Promise<ReactNode> {
  const { business, context, user, isDemo, path, screen, children } = props;
  // A customer gets here only with an access error.
  if (user?.kind !== "user" || !isTeamRole(user.role)) return renderCustomerShell(props);
  const isStaff = isStaffRole(user.role);
  const token = await getChangeToken(context);
  const inboxCount = isStaff ? await countInboxItems(context) : 0;
  const ownProvider = await findOwnProvider({ ...context, actor: user });
  const links = buildSidebarLinks(user.role, business.customerNoun, path, ownProvider !== null);
  const pages = links.flatMap(({ shortcutKey, label, href }) =>
    shortcutKey ? [{ shortcutKey, label, href }] : [],
  );
  // Not `AccentStyle`: after a client-side navigation, its nonce would not be the document's.
  const style = { "--color-accent": business.accentColour } as CSSProperties;
  return (
    <div className="workspace flex flex-1 flex-col lg:flex-row print:block" style={style}>
      <DocumentStyles accentColor={business.accentColour} />
      <LiveUpdatesProvider
        rendered={{ token, inboxCount }}
        maxInboxCount={MAX_INBOX_COUNT}
        isLive={screen.isLive ?? false}
      >
        <Sidebar
          business={business}
          user={user}
          isDemo={isDemo}
          links={links}
          search={isStaff && <SearchControl pages={pages} />}
        />
      </LiveUpdatesProvider>
      {user.role === "owner" && <SettingsNavigation path={path} />}
      <div
        className={`flex min-w-0 flex-1 flex-col print:block print:h-auto ${screen.isFullBleed ? "lg:h-dvh" : ""}`}
      >
        {children}
      </div>
    </div>
  );
}
