import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";

const CIPHER = "aes-256-gcm";
const IV_BYTES = 12;
const TAG_BYTES = 16;

/** Derives a key from `secret` with HKDF. Changing a `purpose` label invalidates stored data. */
export function deriveKey(secret: string, purpose: string): Buffer {
  return Buffer.from(hkdfSync("sha256", secret, "duebook", purpose, 32));
}

/** AES-GCM for stored text. `rowId` is authenticated, so a ciphertext is valid only in its row. */
export interface Encryptor {
  encrypt(plaintext: string, rowId: string): string;
  /** Throws if the secret or `rowId` differs from the one used to encrypt. */
  decrypt(ciphertext: string, rowId: string): string;
}

export function createEncryptor(secret: string, purpose: string): Encryptor {
  const key = deriveKey(secret, purpose);
  return {
    encrypt(plaintext, rowId) {
      const iv = randomBytes(IV_BYTES);
      const cipher = createCipheriv(CIPHER, key, iv).setAAD(Buffer.from(rowId));
      const parts = [iv, cipher.update(plaintext, "utf8"), cipher.final(), cipher.getAuthTag()];
      return Buffer.concat(parts).toString("base64");
    },
    decrypt(ciphertext, rowId) {
      const bytes = Buffer.from(ciphertext, "base64");
      const decipher = createDecipheriv(CIPHER, key, bytes.subarray(0, IV_BYTES))
        .setAAD(Buffer.from(rowId))
        .setAuthTag(bytes.subarray(-TAG_BYTES));
      const plaintext = decipher.update(bytes.subarray(IV_BYTES, -TAG_BYTES));
      return Buffer.concat([plaintext, decipher.final()]).toString("utf8");
    },
  };
}
