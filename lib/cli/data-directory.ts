import { access, constants, mkdir } from "node:fs/promises";
import path from "node:path";
import { SetupError } from "@/lib/platform/config/environment";
import { describeFileError } from "@/lib/shared/describe-file-error";

export type InstallationKind = "live" | "demo";

/** Each installation kind has its own subdirectory of DATA_DIR. */
export function getDataDirectory(dataDirectory: string, installation: InstallationKind): string {
  return path.resolve(dataDirectory, installation);
}

/** The path of the generated AUTH_SECRET. */
export function getAuthSecretPath(directory: string): string {
  return path.join(directory, "auth-secret");
}

/** The path of the secret with which `duebook call` signs requests to the demo. */
export function getDemoStudioSecretPath(dataDirectory: string): string {
  return path.join(getDataDirectory(dataDirectory, "demo"), "studio-secret");
}

/** Creates the directory with mode 0700 if it is missing, and checks that it is writable. */
export async function ensureDataDirectory(
  dataDirectory: string,
  installation: InstallationKind,
): Promise<string> {
  const directory = getDataDirectory(dataDirectory, installation);
  try {
    await mkdir(directory, { recursive: true, mode: 0o700 });
    await access(directory, constants.W_OK);
    return directory;
  } catch (error) {
    const reason = describeFileError(error) ?? String(error);
    throw new SetupError(
      `DATA_DIR: cannot write to ${directory}: ${reason}. Choose another directory.`,
    );
  }
}
