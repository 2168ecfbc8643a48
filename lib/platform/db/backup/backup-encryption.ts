// An encrypted backup is an ordinary backup inside an age file (https://age-encryption.org/v1).
import { createReadStream } from "node:fs";
import { open, readFile } from "node:fs/promises";
import { Decrypter, Encrypter } from "age-encryption";
import { SetupError } from "@/lib/platform/config/environment";
import { describeFileError } from "@/lib/shared/describe-file-error";

type Chunks = AsyncIterable<Uint8Array>;

const AGE_PREFIX = "age-encryption.org/";

/** Validates `recipients` at once, and returns a pipeline stage that encrypts to all of them. */
export async function createEncryptionStage(
  recipients: string[],
): Promise<(chunks: Chunks) => Chunks> {
  if (recipients.length === 0) return (chunks) => chunks;
  const encrypter = new Encrypter();
  try {
    for (const recipient of recipients) encrypter.addRecipient(recipient);
    // An incompatible combination of recipients fails only when it is used.
    await encrypter.encrypt("");
  } catch {
    // The value is not quoted, because it may be a private key.
    throw new SetupError(
      "--recipient must be an age public key (age1...), as `duebook backup-key` prints it. " +
        "Several must be all post-quantum or all classic. No file was written.",
    );
  }
  return async function* (chunks) {
    yield* await encrypter.encrypt(toWebStream(chunks));
  };
}

/** Pulls one chunk at a time, so memory use does not depend on the size of the backup. */
function toWebStream(chunks: Chunks): ReadableStream<Uint8Array> {
  const iterator = chunks[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const next = await iterator.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    async cancel() {
      await iterator.return?.();
    },
  });
}

async function isEncrypted(file: string): Promise<boolean> {
  await using handle = await open(file);
  const { buffer } = await handle.read(Buffer.alloc(AGE_PREFIX.length));
  return buffer.toString() === AGE_PREFIX;
}

async function createDecrypter(identityFile: string): Promise<Decrypter> {
  const decrypter = new Decrypter();
  try {
    const identities = (await readFile(identityFile, "utf8")).match(/^AGE-SECRET-KEY-\S+/gm);
    if (!identities) throw new Error("No identity");
    for (const identity of identities) decrypter.addIdentity(identity);
    return decrypter;
  } catch (error) {
    const cause = describeFileError(error) ?? "it has no valid AGE-SECRET-KEY line";
    throw new SetupError(`--identity: cannot use ${identityFile}: ${cause}.`);
  }
}

/** The gzip bytes of the backup in `file`, decrypted with `identityFile` if it is encrypted. */
export async function* readDecryptedChunks(file: string, identityFile?: string): Chunks {
  if (!(await isEncrypted(file))) return yield* createReadStream(file);
  if (!identityFile) {
    throw new SetupError(`${file} is encrypted. Give its private key with --identity KEY_FILE.`);
  }
  const decrypter = await createDecrypter(identityFile);
  const ciphertext = createReadStream(file);
  try {
    yield* await decrypter.decrypt(toWebStream(ciphertext));
  } catch (error) {
    // Includes the error with which the pipeline's next stage ends this generator.
    if (!(error instanceof Error) || "code" in error) throw error;
    throw new SetupError(
      error.message.includes("no identity matched")
        ? `${file} was not encrypted to the key in ${identityFile}. Nothing was restored.`
        : `${file} is damaged or truncated: copy it again, or use another backup. Nothing was restored.`,
    );
  } finally {
    ciphertext.destroy();
  }
}
