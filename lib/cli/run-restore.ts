import { registerEventHandlers } from "@/lib/bootstrap/event-handlers";
import { cancelRestoredAutopayRuns, stopRestoredAutopay } from "@/lib/features/payments";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import { Environment, parseEnvironment } from "@/lib/platform/config/environment";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import { invalidateStaleState } from "@/lib/platform/db/backup/invalidate-stale-state";
import { openBackup, restoreBackup } from "@/lib/platform/db/backup/restore-backup";
import { connectDatabase } from "@/lib/platform/db/client";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { backupRestoredEvent } from "@/lib/platform/events/platform-events";
import { SUCCESS } from "@/lib/shared/result";
import { assertSecretMatchesBackup, installBackupSecret } from "./backup-secret";
import { acquireConnectionTarget, describeDatabase } from "./open-database";

export interface RestoreOptions {
  newSecret?: boolean;
  /** The source has not run since the backup, so sessions, outreach and autopay are kept. */
  moved?: boolean;
  /** The path of the identity file, for an encrypted backup. */
  identity?: string;
}

export async function runRestore(
  cleanup: AsyncDisposableStack,
  file: string,
  { newSecret, moved, identity }: RestoreOptions,
): Promise<void> {
  registerEventHandlers();
  const environment = parseEnvironment(Environment, process.env);
  const backup = await openBackup(file, { identityFile: identity });
  const { createdAt, secret } = backup;
  if (!newSecret) await assertSecretMatchesBackup(environment, secret);

  const target = await acquireConnectionTarget(cleanup, environment, "live");
  const notes: string[] = [];
  const { rowCount, applied } = await restoreBackup(target, backup, async (client) => {
    if (!moved) {
      await cancelRestoredAutopayRuns(client);
      await invalidateStaleState(client, createdAt);
    }
    notes.push(...(await installBackupSecret(environment, secret)));
  });

  const db = connectDatabase(target, 1, environment.DATABASE_QUERY_TIMEOUT_MS);
  cleanup.defer(() => db.$disconnect());
  const now = Date.now();
  const stoppedAccounts = await stopRestoredAutopay(db, now);
  await executeCommand({ db, now, actor: SYSTEM_ACTOR }, async (context) => {
    await emitEvent(context, backupRestoredEvent, { subject: "database", payload: { createdAt } });
    return SUCCESS;
  });

  const formattedRowCount = `${rowCount.toLocaleString("en-US")} rows`;
  console.log(
    `Restored ${formattedRowCount} to ${describeDatabase(environment)}, as they were at ${createdAt}.`,
  );
  for (const name of applied) console.log(`Applied ${name}`);
  for (const note of notes) console.log(note);
  if (!moved) {
    console.log(
      "Every user is signed out. Outreach is paused until an owner resumes it at /staff/outreach.",
    );
  }
  if (stoppedAccounts.length > 0) {
    console.log(
      "These accounts may have paid since, so their autopay is stopped and they will be told. " +
        `Compare them with Stripe: ${stoppedAccounts.join(", ")}`,
    );
  }
  console.log("Make sure that the Duebook it came from is stopped, then run `duebook start`.");
}
