import type { ReactNode } from "react";
import { Notice } from "@/app/_components/notice";
import type { PageContext } from "@/app/_server/define-page";
import { SettingsButton } from "@/app/staff/settings/_settings-form";
import { OUTREACH_PATH } from "./_channels";

/** Null unless outreach is paused after a restore. Only an owner gets the form that resumes it. */
export function renderRestoreNotice(page: PageContext<"staff">): ReactNode {
  const { unreviewedBackupAt, timeZone } = page.business;
  if (!unreviewedBackupAt) return null;
  const format = { dateStyle: "long", timeStyle: "short", timeZone } as const;
  const backupTime = new Date(unreviewedBackupAt).toLocaleString("en-US", format);
  return (
    <Notice tone="caution">
      <p className="font-semibold">Overdue emails and calls are paused</p>
      <p>
        Your records were restored from a backup made on {backupTime}. Enter any payments, disputes,
        holds and requests to stop contact received since then, and check the staff list. Late
        payment plans are not marked broken during the pause.
      </p>
      {page.actor.role === "owner" ? (
        <SettingsButton name="resume-outreach" className="button" returnPath={OUTREACH_PATH}>
          I&apos;ve reviewed this. Resume outreach
        </SettingsButton>
      ) : (
        <p>An owner can resume them.</p>
      )}
    </Notice>
  );
}
