import type { AppContext } from "@/lib/platform/context/app-context";
import { BusinessSettings, readSettings } from "@/lib/platform/settings/business-settings";

type SetupProgress = Record<"hasName" | "hasProvider" | "hasService" | "hasAccounts", boolean>;

/** Derived from the records, so imported and seeded data count too. */
export async function getSetupProgress({ db }: AppContext<unknown>): Promise<SetupProgress> {
  const select = { id: true };
  const active = { archivedAt: null };
  const bookable = { ...active, providers: { some: active } };
  return {
    hasName: (await readSettings(db)).name !== BusinessSettings.parse({}).name,
    hasProvider: (await db.provider.findFirst({ select, where: active })) !== null,
    hasService: (await db.service.findFirst({ select, where: bookable })) !== null,
    hasAccounts: (await db.account.findFirst({ select })) !== null,
  };
}
