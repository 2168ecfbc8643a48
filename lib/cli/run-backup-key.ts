import { writeFile } from "node:fs/promises";
import { generateIdentity, identityToRecipient } from "age-encryption";

/** Writes an identity file in the format of `age-keygen`, and never replaces a file. */
export async function runBackupKey(file: string): Promise<void> {
  const identity = await generateIdentity();
  const recipient = await identityToRecipient(identity);
  const contents = `# public key: ${recipient}\n${identity}\n`;
  await writeFile(file, contents, { flag: "wx", mode: 0o600, flush: true });
  console.log(
    `Wrote the private key to ${file}. Store it on another machine: no restore works without it.`,
  );
  console.log(`Encrypt backups with: duebook backup FILE --recipient ${recipient}`);
}
