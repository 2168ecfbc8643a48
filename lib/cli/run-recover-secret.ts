import { Environment, parseEnvironment, SetupError } from "@/lib/platform/config/environment";
import { verifyBackup } from "@/lib/platform/db/backup/read-backup";
import { getAuthSecretPath, getDataDirectory } from "./data-directory";
import { readGeneratedSecret, storeGeneratedSecret } from "./load-auth-secret";

export interface RecoverSecretOptions {
  newSecret?: boolean;
  /** The path of the identity file, for an encrypted backup. */
  identity?: string;
}

const NEW_SECRET_STEPS = `Next:
  - Start Duebook and sign in. If the email server rejects the lost password, a staff member's
    sign-in link is printed in the terminal.
  - Save the email and single sign-on passwords again in Settings.
  - Settle open cases by hand. Opt-out links that were already sent no longer work.`;

/** Writes a missing `auth-secret` file. It never replaces a secret, and never opens the database. */
export async function runRecoverSecret(
  backupFile: string | undefined,
  { newSecret = false, identity }: RecoverSecretOptions,
): Promise<void> {
  const { AUTH_SECRET, DATA_DIR } = parseEnvironment(Environment, process.env);
  const file = getAuthSecretPath(getDataDirectory(DATA_DIR, "live"));
  if (newSecret === (backupFile !== undefined)) {
    throw new SetupError("Give either a backup file or --new-secret.");
  }
  if (AUTH_SECRET || (await readGeneratedSecret(DATA_DIR, "live"))) {
    const source = AUTH_SECRET ? "AUTH_SECRET is set" : `${file} has a secret`;
    throw new SetupError(`${source}, so there is nothing to recover. Nothing was changed.`);
  }
  if (backupFile === undefined) {
    await storeGeneratedSecret(DATA_DIR, "live");
    console.log(`Wrote a new secret to ${file}.\n${NEW_SECRET_STEPS}`);
    return;
  }
  const { secret } = await verifyBackup(backupFile, identity);
  if (!secret?.value) {
    throw new SetupError(
      `${backupFile} does not contain the secret: a backup has it only if Duebook generated it. ` +
        "Set AUTH_SECRET to its earlier value, or use another backup.",
    );
  }
  await storeGeneratedSecret(DATA_DIR, "live", secret.value);
  console.log(`Copied the secret from ${backupFile} to ${file}. Run \`duebook start\`.`);
}
