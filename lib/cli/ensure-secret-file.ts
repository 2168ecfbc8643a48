import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { link, readFile, rm, writeFile } from "node:fs/promises";

/** Returns the secret in `file`, which is created with `initialSecret` if it is missing. */
export async function ensureSecretFile(
  file: string,
  initialSecret = randomBytes(32).toString("hex"),
): Promise<string> {
  if (!existsSync(file)) {
    // `link` is atomic and never overwrites, so neither a crash nor a race corrupts the secret.
    const temporaryFile = `${file}.${process.pid}`;
    await writeFile(temporaryFile, initialSecret, { mode: 0o600, flush: true });
    await link(temporaryFile, file).catch((error: unknown) => {
      if (!existsSync(file)) throw error;
    });
    await rm(temporaryFile);
  }
  return readFile(file, "utf8");
}
