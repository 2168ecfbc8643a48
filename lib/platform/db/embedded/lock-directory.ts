import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdir, readdir, rm, symlink } from "node:fs/promises";
import { connect, createServer } from "node:net";
import path from "node:path";
import { SetupError } from "@/lib/platform/config/environment";
import { listenOnSocket } from "./listen-on-socket";

/**
 * Takes an exclusive lock on `directory`, and returns a function that releases it. The lock is a
 * listening socket, so it is released when its process exits, with no timeout or stale process id.
 * Each process listens before it checks for others, so concurrent starts can both fail but never
 * both succeed. Socket paths are limited to about 100 bytes, hence the symlink in
 * `socketDirectory`.
 */
export async function lockDirectory(
  directory: string,
  socketDirectory: string,
): Promise<() => Promise<void>> {
  const locksDirectory = path.join(socketDirectory, "lock");
  await mkdir(path.join(directory, "lock"), { recursive: true });
  await symlink(path.resolve(directory, "lock"), locksDirectory);

  const ownSocketName = randomBytes(6).toString("hex");
  const server = createServer((socket) => socket.destroy());
  const unlock = await listenOnSocket(server, path.join(locksDirectory, ownSocketName));

  for (const name of await readdir(locksDirectory)) {
    if (name === ownSocketName) continue;
    if (await isLockHeld(path.join(locksDirectory, name))) {
      await unlock();
      throw new SetupError(
        `DATA_DIR: another Duebook is already using ${directory}. Stop it, or choose another directory.`,
      );
    }
    await rm(path.join(locksDirectory, name), { force: true });
  }
  return unlock;
}

async function isLockHeld(socketPath: string): Promise<boolean> {
  const socket = connect(socketPath);
  try {
    await once(socket, "connect");
    return true;
  } catch (error) {
    // Other errors count as held, because a second writer would silently lose commits.
    const { code = "" } = error as NodeJS.ErrnoException;
    return !["ECONNREFUSED", "ENOENT", "ENOTSOCK"].includes(code);
  } finally {
    socket.destroy();
  }
}
