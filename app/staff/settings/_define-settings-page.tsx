import { Notice } from "@/app/_components/notice";
import type { Screen } from "@/app/_components/screen";
import type { PageComponent, PageContext } from "@/app/_server/define-page";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";

export const SETTINGS_PATH = "/staff/settings";

export type SettingsOutcome = "saved" | "mailed" | "invited" | "retried";

const SUCCESS_MESSAGES = new Map([
  ["saved", "Saved."],
  [
    "mailed",
    "The mail server took a test email for you. Check that it arrives before you sign out.",
  ],
  ["invited", "Added. Their invitation is on its way."],
  ["retried", "Trying again now. Reload this page to see how it went."],
]);

/** An owner-only page that shows the message for `query.done` and links back to Settings. */
export function defineSettingsPage(
  render: (call: PageContext<"owner">) => Screen | Promise<Screen>,
): PageComponent {
  return defineStaffPage({ access: "owner" }, async (call) => {
    const { query, form } = call;
    const message = !form && SUCCESS_MESSAGES.get(query.done ?? "");
    return {
      back: { href: SETTINGS_PATH, label: "Settings" },
      notice: message && (
        <Notice>
          <p>{message}</p>
        </Notice>
      ),
      ...(await render(call)),
      ...(query.from === "setup" && { back: { href: "/staff/setup", label: "Get started" } }),
    };
  });
}
