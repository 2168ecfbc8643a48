import { existsSync } from "node:fs";
import { Command } from "commander";
import { SetupError } from "@/lib/platform/config/environment";
import { describeFileError } from "@/lib/shared/describe-file-error";
import manifest from "@/package.json";
import { BACKUP_HELP, MAIN_HELP, RESTORE_HELP } from "./help-text";
import type { BackupOptions } from "./run-backup";
import type { RecoverSecretOptions } from "./run-recover-secret";
import type { RestoreOptions } from "./run-restore";

/** Disposes of a command's resources on success and on failure. */
const cleanup = new AsyncDisposableStack();

// Commands are imported lazily, so that each loads only its own dependencies.
const program = new Command("duebook")
  .description(manifest.description)
  .version(manifest.version, "-v, --version", "print the version")
  .addHelpText("after", MAIN_HELP)
  .showHelpAfterError("Run `duebook --help` to see the commands and what they take.");

program
  .command("start")
  .description("run Duebook for your business")
  .action(async () => (await import("./run-start")).runStart(cleanup));

program
  .command("demo")
  .description("run a sample business, on this computer only")
  .option("--dev", "reload pages as their source changes")
  .action(async (options: { dev?: boolean }) =>
    (await import("./run-demo")).runDemo(cleanup, options),
  );

program
  .command("backup")
  .description("save the whole database to a file, even while Duebook runs")
  .argument("<file>", "the file to write, which must not exist yet")
  .option(
    "--recipient <key>",
    "encrypt to this age public key; repeat it for several",
    (key: string, previous: string[] | undefined) => [...(previous ?? []), key],
  )
  .addHelpText("after", BACKUP_HELP)
  .action(async (file: string, options: BackupOptions) =>
    (await import("./run-backup")).runBackup(cleanup, file, options),
  );

program
  .command("backup-key")
  .description("generate a key pair for encrypted backups")
  .argument("<file>", "the private key file to write, which must not exist yet")
  .action(async (file: string) => (await import("./run-backup-key")).runBackupKey(file));

program
  .command("restore")
  .description("load a backup into an unused database, embedded or PostgreSQL")
  .argument("<file>", "a file that `duebook backup` wrote")
  .option("--moved", "keep sign-ins, outreach and autopay: Duebook has not run since the backup")
  .option("--identity <file>", "the private key file, for an encrypted backup")
  .option("--new-secret", "continue without the backup's AUTH_SECRET, losing what it encrypted")
  .addHelpText("after", RESTORE_HELP)
  .action(async (file: string, options: RestoreOptions) =>
    (await import("./run-restore")).runRestore(cleanup, file, options),
  );

program
  .command("recover-secret")
  .description("replace a lost auth-secret file")
  .argument("[file]", "a backup of this business, to copy the secret from")
  .option("--identity <file>", "the private key file, for an encrypted backup")
  .option("--new-secret", "generate a new secret instead, losing the saved passwords")
  .action(async (file: string | undefined, options: RecoverSecretOptions) =>
    (await import("./run-recover-secret")).runRecoverSecret(file, options),
  );

program
  .command("migrate")
  .description("bring the database up to date, as every start does")
  .action(async () => (await import("./run-migrate")).runMigrate(cleanup));

program
  .command("check-tools")
  .description("report every mistake in a tool file")
  .argument("<file>", "a YAML file, as TOOLS_FILE would name")
  .action(async (file: string) => {
    (await import("./run-check-tools")).runCheckTools(file);
  });

program
  .command("studio-agent")
  .description("print the agent file that jambonz Agent Studio imports")
  .option("--outbound", "print the agent that places calls, not the one that answers them")
  .action(async (options: { outbound?: boolean }) =>
    (await import("./run-studio-agent")).runStudioAgent(cleanup, options),
  );

program
  .command("call")
  .description("play a signed phone call against a running Duebook")
  .argument("[script]", "a YAML file of steps; by default, a payment plan on the demo's account")
  .option("--url <url>", "where Duebook is, if not on localhost at PORT")
  .action(async (script: string | undefined, options: { url?: string }) =>
    (await import("./run-call")).runCall(script, options),
  );

function loadEnvFile(): void {
  try {
    if (existsSync(".env")) process.loadEnvFile(".env");
  } catch {
    // Docker creates a directory when the source of a file mount is missing.
    throw new SetupError("Cannot read .env. It must be a file that this user may read.");
  }
}

try {
  loadEnvFile();
  await program.parseAsync().finally(() => cleanup.disposeAsync());
} catch (error) {
  const { message, path } = error as NodeJS.ErrnoException;
  const reason = path && describeFileError(error);
  if (!reason && !(error instanceof SetupError)) throw error;
  console.error(reason ? `Cannot use ${path}: ${reason}.` : message);
  process.exitCode = 1;
}
