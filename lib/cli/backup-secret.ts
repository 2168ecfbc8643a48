// AUTH_SECRET encrypts saved passwords and the requests of open cases, so a restore needs the same
// value. A backup contains a generated secret, since no other copy exists. For a secret that the
// operator set, it contains only a fingerprint.
import { rename } from "node:fs/promises";
import { SetupError, type Environment } from "@/lib/platform/config/environment";
import { deriveKey } from "@/lib/platform/crypto/encryptor";
import type { BackupHeader } from "@/lib/platform/db/backup/backup-format";
import { getAuthSecretPath, getDataDirectory } from "./data-directory";
import { readGeneratedSecret, storeGeneratedSecret } from "./load-auth-secret";

type BackupSecret = BackupHeader["secret"];

const getLiveSecretPath = ({ DATA_DIR }: Environment): string =>
  getAuthSecretPath(getDataDirectory(DATA_DIR, "live"));

const computeFingerprint = (secret: string): string => deriveKey(secret, "backups").toString("hex");

export async function loadBackupSecret(environment: Environment): Promise<BackupSecret> {
  if (environment.AUTH_SECRET) return { fingerprint: computeFingerprint(environment.AUTH_SECRET) };
  const value = await readGeneratedSecret(environment.DATA_DIR, "live");
  return value === undefined ? null : { fingerprint: computeFingerprint(value), value };
}

export function describeBackupSecret(backupSecret: BackupSecret): string {
  if (backupSecret?.value) return "It also holds the generated AUTH_SECRET, so keep it private.";
  return backupSecret
    ? "AUTH_SECRET is not in it, and a restore needs the same one. Keep that safe too."
    : "AUTH_SECRET is not set here, so a restore cannot check that it has the server's. Keep that safe too.";
}

/** Throws unless the secret in effect after the restore matches `backupSecret`. */
export async function assertSecretMatchesBackup(
  environment: Environment,
  backupSecret: BackupSecret,
): Promise<void> {
  const secret =
    environment.AUTH_SECRET ??
    backupSecret?.value ??
    (await readGeneratedSecret(environment.DATA_DIR, "live"));
  if (secret && (!backupSecret || backupSecret.fingerprint === computeFingerprint(secret))) return;
  const hint = backupSecret?.value
    ? "The backup holds its own: restore with AUTH_SECRET unset, and Duebook says where it put it."
    : "Set it to the value that the backed-up Duebook had.";
  throw new SetupError(
    `AUTH_SECRET is ${environment.AUTH_SECRET ? "not the backup's" : "not set"}. ${hint} ` +
      "With another, saved passwords and the stored requests of open cases cannot be read; " +
      "--new-secret accepts that. Nothing was restored.",
  );
}

/** Writes `backupSecret.value` to the auth-secret file. Returns messages for the operator. */
export async function installBackupSecret(
  environment: Environment,
  backupSecret: BackupSecret,
): Promise<string[]> {
  // After --new-secret there may be none, and `duebook start` generates none for a database in use.
  if (!environment.AUTH_SECRET && !backupSecret?.value) {
    await storeGeneratedSecret(environment.DATA_DIR, "live");
  }
  if (!backupSecret) return ["The backup does not say which AUTH_SECRET it had: be sure of yours."];
  if (environment.AUTH_SECRET || !backupSecret.value) return [];
  const file = getLiveSecretPath(environment);
  const notes = [`AUTH_SECRET is in ${file}. Any other server on this database needs that value.`];
  const existingSecret = await readGeneratedSecret(environment.DATA_DIR, "live");
  if (existingSecret !== undefined && existingSecret !== backupSecret.value) {
    const previousSecretFile = `${file}.${computeFingerprint(existingSecret).slice(0, 8)}`;
    await rename(file, previousSecretFile);
    notes.push(`The one that was there is now in ${previousSecretFile}.`);
  }
  await storeGeneratedSecret(environment.DATA_DIR, "live", backupSecret.value);
  return notes;
}
