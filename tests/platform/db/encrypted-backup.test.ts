import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { gunzipSync } from "node:zlib";
import { Decrypter, generateIdentity, identityToRecipient } from "age-encryption";
import { expect } from "vitest";
import { openBackup, restoreBackup } from "@/lib/platform/db/backup/restore-backup";
import { test } from "./backup-fixtures";
import { readDatabaseContents } from "./read-database-contents";

async function createKeyPair(identityFile: string) {
  const identity = await generateIdentity();
  fs.writeFileSync(identityFile, `# A comment\n${identity}\n`);
  return { identity, identityFile, recipient: await identityToRecipient(identity) };
}

/** Incompressible, so that the file spans several of age's 64 kB chunks. */
const createLogo = () => ({ data: { mediaType: "image/png", bytes: randomBytes(300_000) } });

test("an encrypted backup is an age file that each recipient can read", async ({
  db,
  database,
  databases,
  directory,
  createBackup,
}) => {
  await db.logo.create(createLogo());
  const [first, second] = [
    await createKeyPair(`${directory}/a`),
    await createKeyPair(`${directory}/b`),
  ];
  const file = await createBackup(database.url, {
    recipients: [first.recipient, second.recipient],
  });

  const decrypter = new Decrypter();
  decrypter.addIdentity(first.identity);
  const text = gunzipSync(await decrypter.decrypt(fs.readFileSync(file))).toString();
  expect(text).toMatch(/^{"format":"duebook-backup"/);

  const url = await databases.createMigrated();
  await restoreBackup(url, await openBackup(file, second));
  expect((await readDatabaseContents(url)).Logo).toEqual(
    (await readDatabaseContents(database.url)).Logo,
  );
});

test("a missing or wrong key, and a damaged file, are each named", async ({
  db,
  database,
  directory,
  createBackup,
}) => {
  await db.logo.create(createLogo());
  const [key, otherKey] = [
    await createKeyPair(`${directory}/a`),
    await createKeyPair(`${directory}/b`),
  ];
  const file = await createBackup(database.url, { recipients: [key.recipient] });
  await expect(openBackup(file)).rejects.toThrow("is encrypted. Give its private key");
  await expect(openBackup(file, otherKey)).rejects.toThrow("was not encrypted to the key");
  await expect(openBackup(file, { identityFile: file })).rejects.toThrow("no valid AGE-SECRET-KEY");
  await expect(openBackup(file, { identityFile: `${directory}/c` })).rejects.toThrow(
    "no such file",
  );

  const bytes = fs.readFileSync(file);
  const truncated = [30, 200, 100_000, -1].map((length) => bytes.subarray(0, length));
  for (const damaged of [...truncated, bytes.with(150_000, bytes[150_000]! ^ 1)]) {
    fs.writeFileSync(file, damaged);
    await expect(openBackup(file, key)).rejects.toThrow("is damaged or truncated");
  }
});

test("an invalid recipient, or an abort, writes no file", async ({
  database,
  directory,
  createBackup,
}) => {
  const identity = await generateIdentity();
  await expect(createBackup(database.url, { recipients: [identity] })).rejects.toThrow(
    /^--recipient/,
  );
  const recipients = [await identityToRecipient(identity)];
  await expect(
    createBackup(database.url, { recipients, signal: AbortSignal.abort() }),
  ).rejects.toThrow("was stopped");
  expect(fs.readdirSync(directory)).toEqual([]);
});
