import { z } from "zod";
import { RESOURCE_NOT_FOUND } from "@/lib/features/booking";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import { calculateVersion } from "@/lib/platform/commands/version";
import type { AppContext, RootContext } from "@/lib/platform/context/app-context";
import type { ProviderPhoto } from "@/lib/platform/db/generated/client";
import { defineEvent, emitEvent } from "@/lib/platform/events/domain-event";
import { withSettingsLock } from "@/lib/platform/settings/update-settings";
import { SUCCESS, type Result } from "@/lib/shared/result";
import { parseImage } from "./image";

const providerPhotoChanged = defineEvent(
  "provider.photo_changed",
  z.object({ name: z.string(), hasPhoto: z.boolean() }),
);

export function readProviderPhoto(
  { db }: AppContext<unknown>,
  providerId: string,
): Promise<ProviderPhoto | null> {
  return db.providerPhoto.findUnique({ where: { providerId } });
}

export async function getProviderPhotoVersion(
  context: AppContext<unknown>,
  providerId: string,
): Promise<string> {
  return calculateVersion((await readProviderPhoto(context, providerId))?.bytes.toBase64());
}

/** Null `bytes` remove the photo. */
export async function saveProviderPhoto(
  context: RootContext,
  providerId: string,
  bytes: Buffer<ArrayBuffer> | null,
  version: string,
): Promise<Result> {
  const image = bytes && parseImage(bytes, "photo");
  if (image?.ok === false) return image;
  return executeCommand(
    context,
    async (command) => {
      const { db } = command;
      const hasPhoto = image !== null;
      const [provider] = await db.provider.updateManyAndReturn({
        where: { id: providerId },
        data: { hasPhoto },
      });
      if (!provider) return RESOURCE_NOT_FOUND;
      await db.providerPhoto.deleteMany({ where: { providerId } });
      if (image) await db.providerPhoto.create({ data: { providerId, ...image.data } });
      await emitEvent(command, providerPhotoChanged, {
        subject: providerId,
        payload: { name: provider.name, hasPhoto },
      });
      return SUCCESS;
    },
    withSettingsLock(version, (command) => getProviderPhotoVersion(command, providerId)),
  );
}
