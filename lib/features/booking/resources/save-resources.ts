import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { CommandContext, RootContext } from "@/lib/platform/context/app-context";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { withSettingsLock } from "@/lib/platform/settings/update-settings";
import { SUCCESS, toFailure, toFieldFailure, type Result } from "@/lib/shared/result";
import { formatCount } from "@/lib/shared/text/format-count";
import { formatDuration } from "@/lib/shared/time/format-time";
import { DAY_MINUTES } from "@/lib/shared/time/units";
import { providerSaved, ProviderValues, roomSaved, serviceSaved, ServiceValues } from "./events";
import { listProviders, listRooms, listServices } from "./list-resources";
import { pickServiceColor } from "./service-colors";

export const RESOURCE_NOT_FOUND = toFailure(
  "BAD_REQUEST",
  "That record isn't there. Reload the page.",
);

/** The record that a form edited. Without `id`, a record is created and `version` is ignored. */
interface ResourceTarget {
  id?: string;
  version?: string;
}

interface NamedResource {
  id: string;
  name: string;
  archivedAt: Date | null;
  version: string;
}

/** Chat and calls select resources by name, so `name` must be unique ignoring case. */
function validateResourceName(
  resources: NamedResource[],
  id: string | undefined,
  name: string,
): Result {
  if (id && !resources.some((resource) => resource.id === id)) return RESOURCE_NOT_FOUND;
  const duplicate = resources.find(
    (resource) => resource.id !== id && resource.name.toLowerCase() === name.toLowerCase(),
  );
  if (!duplicate) return SUCCESS;
  const advice = duplicate.archivedAt ? "is archived. Restore it, or use" : "is there already. Use";
  return toFieldFailure("name", `${duplicate.name} ${advice} another name.`);
}

/** Runs `write` once the version and `name` have been validated against `listResources`. */
function saveResource(
  context: RootContext,
  listResources: (context: CommandContext) => Promise<NamedResource[]>,
  { id, version, name }: ResourceTarget & { name: string },
  write: (context: CommandContext) => Promise<void>,
): Promise<Result> {
  return executeCommand(
    context,
    async (command) => {
      const validation = validateResourceName(await listResources(command), id, name);
      if (validation.ok) await write(command);
      return validation;
    },
    withSettingsLock(
      id && (version ?? ""),
      async (command) =>
        (await listResources(command)).find((resource) => resource.id === id)?.version ?? null,
    ),
  );
}

function buildActiveFilter(ids: string[]): { id: { in: string[] }; archivedAt: null } {
  return { id: { in: ids }, archivedAt: null };
}

/** Selects `ids`, and the archived rows that match `isLinked`, which the form does not list. */
function buildLinkedResourcesQuery(
  ids: string[],
  isLinked: object,
): { where: object; select: { id: true } } {
  const archived = { archivedAt: { not: null }, ...isLinked };
  return { where: { OR: [buildActiveFilter(ids), archived] }, select: { id: true } };
}

function validateNoticePeriod({ noticeMinutes, horizonDays }: ServiceValues): Result {
  if (noticeMinutes < horizonDays * DAY_MINUTES) return SUCCESS;
  const horizon = formatCount(horizonDays, "day");
  return toFieldFailure(
    "noticeMinutes",
    `Nobody could book this: it needs ${formatDuration(noticeMinutes)} of notice, but can be booked only ${horizon} ahead. Shorten the notice, or let people book further ahead.`,
  );
}

async function insertService(
  { db }: CommandContext,
  fields: Omit<ServiceValues, "providerIds" | "roomIds">,
): Promise<string> {
  const services = await db.service.findMany({ select: { color: true, archivedAt: true } });
  const color = fields.color ?? pickServiceColor(services);
  return (await db.service.create({ data: { ...fields, color, position: services.length } })).id;
}

export async function saveService(
  context: RootContext,
  input: ResourceTarget & ServiceValues,
): Promise<Result> {
  const values = ServiceValues.parse(input);
  const validation = validateNoticePeriod(values);
  if (!validation.ok) return validation;
  const { providerIds, roomIds, ...fields } = values;
  return saveResource(context, listServices, input, async (command) => {
    const { db } = command;
    const id = input.id ?? (await insertService(command, fields));
    const isLinked = { services: { some: { id } } };
    const providers = {
      set: await db.provider.findMany(buildLinkedResourcesQuery(providerIds, isLinked)),
    };
    // Archived rooms are unlinked, so that empty `roomIds` mean that no room is required.
    const rooms = {
      set: await db.room.findMany({ where: buildActiveFilter(roomIds), select: { id: true } }),
    };
    await db.service.update({ where: { id }, data: { ...fields, providers, rooms } });
    await emitEvent(command, serviceSaved, { subject: id, payload: values });
  });
}

export function saveProvider(
  context: RootContext,
  input: ResourceTarget & ProviderValues,
): Promise<Result> {
  const values = ProviderValues.parse(input);
  const { serviceIds, ...fields } = values;
  return saveResource(context, listProviders, input, async (command) => {
    const { db } = command;
    const id = input.id ?? (await db.provider.create({ data: fields })).id;
    const isLinked = { providers: { some: { id } } };
    const services = {
      set: await db.service.findMany(buildLinkedResourcesQuery(serviceIds, isLinked)),
    };
    await db.provider.update({ where: { id }, data: { ...fields, services } });
    await emitEvent(command, providerSaved, { subject: id, payload: values });
  });
}

export function saveRoom(
  context: RootContext,
  input: ResourceTarget & { name: string },
): Promise<Result> {
  const data = { name: input.name };
  return saveResource(context, listRooms, input, async (command) => {
    const { room } = command.db;
    const { id } = await (input.id
      ? room.update({ where: { id: input.id }, data })
      : room.create({ data }));
    await emitEvent(command, roomSaved, { subject: id, payload: data });
  });
}
