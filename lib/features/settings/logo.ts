import { executeCommand } from "@/lib/platform/commands/execute-command";
import { calculateVersion } from "@/lib/platform/commands/version";
import type { AppContext, RootContext } from "@/lib/platform/context/app-context";
import type { Logo } from "@/lib/platform/db/generated/client";
import { applySettings, withSettingsLock } from "@/lib/platform/settings/update-settings";
import type { Result } from "@/lib/shared/result";
import { parseImage } from "./image";

export function readLogo({ db }: AppContext<unknown>): Promise<Logo | null> {
  return db.logo.findUnique({ where: { id: 1 } });
}

export async function getLogoVersion(context: AppContext<unknown>): Promise<string> {
  return calculateVersion((await readLogo(context))?.bytes.toBase64());
}

export async function saveLogo(
  context: RootContext,
  bytes: Buffer<ArrayBuffer>,
  version: string,
): Promise<Result> {
  const image = parseImage(bytes, "logo");
  if (!image.ok) return image;
  const logo = image.data;
  return executeCommand(
    context,
    async (command) => {
      await command.db.logo.upsert({ where: { id: 1 }, create: logo, update: logo });
      return applySettings(command, { hasLogo: true });
    },
    withSettingsLock(version, getLogoVersion),
  );
}

export function removeLogo(context: RootContext, version: string): Promise<Result> {
  return executeCommand(
    context,
    async (command) => {
      await command.db.logo.deleteMany();
      return applySettings(command, { hasLogo: false });
    },
    withSettingsLock(version, getLogoVersion),
  );
}
