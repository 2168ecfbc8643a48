import { z } from "zod";
import { executeCommand, type CommandOptions } from "@/lib/platform/commands/execute-command";
import { calculateVersion } from "@/lib/platform/commands/version";
import type { ActorReference } from "@/lib/platform/context/actor";
import type { CommandContext, RootContext } from "@/lib/platform/context/app-context";
import { defineEvent, emitEvent } from "@/lib/platform/events/domain-event";
import { SUCCESS, type Result } from "@/lib/shared/result";
import { BusinessSettings, readSettings, saveSettings } from "./business-settings";

/** The settings that each form edits, and that its version therefore covers. */
const SETTINGS_GROUPS = {
  business: [
    "name",
    "phone",
    "address",
    "timeZone",
    "country",
    "currency",
    "tagline",
    "openingHours",
    "customerNoun",
  ],
  feeds: ["hasFullNamesInFeeds"],
  chat: ["isChatEnabled"],
  embed: ["embedOrigins"],
  color: ["accentColour"],
  // Includes `currency`, in which `minimumMonthlyMinor` is entered.
  rules: [
    "reminderHours",
    "emergencyMessage",
    "planCounts",
    "minimumMonthlyMinor",
    "currency",
    "dueDays",
    "absenceFeeMinor",
    "graceDays",
    "paymentInstructions",
  ],
  limits: [
    "maxBookingsPerPerson",
    "maxBookingsPerLogin",
    "maxBookingsPerNumber",
    "maxCallbacksPerNumber",
  ],
  sequence: [
    "overdueEmailDays",
    "instalmentEmailDays",
    "overdueCallDays",
    "callsPerWeek",
    "graceDays",
  ],
} satisfies Record<string, (keyof BusinessSettings)[]>;

type SettingsGroup = keyof typeof SETTINGS_GROUPS;

/** The payload holds only the settings whose values changed. */
const settingsChanged = defineEvent("settings.changed", z.record(z.string(), z.unknown()));

export function calculateSettingsVersion(settings: BusinessSettings, group: SettingsGroup): string {
  return calculateVersion(SETTINGS_GROUPS[group].map((key) => settings[key]));
}

/** Serializes owner commands, so that checks such as "one owner remains" hold until the commit. */
export function lockSettings({ db }: CommandContext): Promise<unknown> {
  return db.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('duebook settings'))`;
}

type SettingsCommandOptions = Pick<CommandOptions<ActorReference, Result>, "lock" | "version">;

/** `executeCommand` options that take the settings lock and compare `expected` with `readCurrent`. */
export function withSettingsLock(
  expected: string | undefined,
  readCurrent: (context: CommandContext) => Promise<string | null>,
): SettingsCommandOptions {
  return { lock: lockSettings, version: { expected, readCurrent } };
}

export function withSettingsVersion(
  group: SettingsGroup,
  expected: string | undefined,
): SettingsCommandOptions {
  return withSettingsLock(expected, async ({ db }) =>
    calculateSettingsVersion(await readSettings(db), group),
  );
}

/** Stores `changes` and emits their event. The caller holds `lockSettings`. */
export async function applySettings(
  context: CommandContext,
  changes: Partial<BusinessSettings>,
): Promise<Result> {
  const previous: Record<string, unknown> = await readSettings(context.db);
  await saveSettings(context.db, changes);
  const changed = Object.entries(changes).filter(
    ([key, value]) => JSON.stringify(value) !== JSON.stringify(previous[key]),
  );
  await emitEvent(context, settingsChanged, {
    subject: "settings",
    payload: Object.fromEntries(changed),
  });
  return SUCCESS;
}

export function updateSettings(
  context: RootContext,
  group: SettingsGroup,
  changes: Partial<BusinessSettings>,
  version: string,
): Promise<Result> {
  return executeCommand(
    context,
    (command) => applySettings(command, changes),
    withSettingsVersion(group, version),
  );
}
