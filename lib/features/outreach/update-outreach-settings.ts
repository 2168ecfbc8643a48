import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { RootContext } from "@/lib/platform/context/app-context";
import { BusinessSettings } from "@/lib/platform/settings/business-settings";
import { applySettings, withSettingsVersion } from "@/lib/platform/settings/update-settings";
import type { Result } from "@/lib/shared/result";
import { resetOutreachCursor } from "./daily-outreach";

/** `version` is that of the sequence form, and is omitted when a channel is turned on or off. */
export function updateOutreachSettings(
  context: RootContext,
  changes: Partial<BusinessSettings>,
  version?: string,
): Promise<Result> {
  return executeCommand(
    context,
    async (command) => {
      await resetOutreachCursor(command.db);
      return applySettings(command, changes);
    },
    withSettingsVersion("sequence", version),
  );
}

/** Ends the pause that follows a backup restore. */
export function resumeOutreach(context: RootContext): Promise<Result> {
  return updateOutreachSettings(context, { unreviewedBackupAt: null });
}
