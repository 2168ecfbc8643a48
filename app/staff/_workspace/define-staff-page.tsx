import type { Screen } from "@/app/_components/screen";
import { definePage, type PageComponent, type PageContext } from "@/app/_server/define-page";
import { getChangeToken } from "@/lib/platform/events/change-token";
import { renderStaffShell } from "./staff-shell";

/** Declares a page of the workspace. Only this module imports its scripts, so customers load none. */
export function defineStaffPage<Who extends "provider" | "staff" | "owner">(
  options: { access: Who },
  renderScreen: (call: PageContext<Who>) => Screen | Promise<Screen>,
): PageComponent {
  return definePage(
    options,
    async (call) => {
      // Read first, so that the first poll reports any change that the page's queries missed.
      await getChangeToken(call.context);
      return renderScreen(call);
    },
    renderStaffShell,
  );
}
