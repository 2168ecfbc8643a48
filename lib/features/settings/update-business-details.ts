import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { CommandContext, RootContext } from "@/lib/platform/context/app-context";
import { BusinessSettings, readSettings } from "@/lib/platform/settings/business-settings";
import { applySettings, withSettingsVersion } from "@/lib/platform/settings/update-settings";
import { getMinorUnitScale, MAX_AMOUNT_MINOR } from "@/lib/shared/money/money";
import { SUCCESS, toFieldFailure, type Result } from "@/lib/shared/result";

/** Amounts are stored without a currency, so changing `currency` would change their value. */
async function hasMonetaryRecords({ db }: CommandContext): Promise<boolean> {
  const select = { id: true };
  const record =
    (await db.account.findFirst({ select })) ??
    (await db.appointment.findFirst({ select, where: { priceMinor: { gt: 0 } } }));
  return record !== null;
}

/** Prices keep their major units: $85.00 becomes ¥85, not ¥8,500. */
async function applyCurrency(context: CommandContext, currency: string): Promise<Result> {
  const { db } = context;
  const previous = await readSettings(db);
  if (currency === previous.currency) return SUCCESS;
  if (await hasMonetaryRecords(context)) {
    const message = `The currency must stay ${previous.currency}: accounts or appointments already record money in it.`;
    return toFieldFailure("currency", message);
  }
  const scale = getMinorUnitScale(currency) / getMinorUnitScale(previous.currency);
  const rescale = (amountMinor: number): number =>
    Math.min(Math.round(amountMinor * scale), MAX_AMOUNT_MINOR);
  for (const { id, priceMinor } of await db.service.findMany()) {
    await db.service.updateMany({ where: { id }, data: { priceMinor: rescale(priceMinor) } });
  }
  const minimumMonthlyMinor = rescale(previous.minimumMonthlyMinor);
  const absenceFeeMinor = rescale(previous.absenceFeeMinor);
  return applySettings(context, { currency, minimumMonthlyMinor, absenceFeeMinor });
}

export function updateBusinessDetails(
  context: RootContext,
  { currency, ...changes }: Partial<BusinessSettings> & { currency: string },
  version: string,
): Promise<Result> {
  return executeCommand(
    context,
    async (command) => {
      const result = await applyCurrency(command, currency);
      return result.ok ? applySettings(command, changes) : result;
    },
    withSettingsVersion("business", version),
  );
}
