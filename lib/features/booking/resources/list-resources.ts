import { calculateVersion } from "@/lib/platform/commands/version";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { Provider, Room, Service } from "@/lib/platform/db/generated/client";
import { listIntakeQuestions } from "../intake/intake-questions";
import { ProviderValues, ServiceValues, type ServiceControls } from "./events";

// These lists include archived resources. Customers see only `listBookableServices`.

/** `version` covers the values that the resource's form edits. */
type Versioned<Row> = Row & { version: string };
type ServiceRecord = Versioned<
  Omit<Service, "intakeQuestions"> &
    ServiceValues &
    ServiceControls & { providers: Provider[]; rooms: Room[] }
>;
type ProviderRecord = Versioned<
  Omit<Provider, "weeklyHours"> & ProviderValues & { services: Service[] }
>;
type RoomRecord = Versioned<Room & { services: Service[] }>;

const ACTIVE_BY_NAME = { where: { archivedAt: null }, orderBy: { name: "asc" } } as const;
const ACTIVE_FIRST_ORDER = { archivedAt: { sort: "desc", nulls: "first" } } as const;

function toSortedIds(rows: { id: string }[]): string[] {
  return rows.map(({ id }) => id).sort();
}

export async function listServices({ db }: AppContext<unknown>): Promise<ServiceRecord[]> {
  const rows = await db.service.findMany({
    include: { providers: ACTIVE_BY_NAME, rooms: ACTIVE_BY_NAME },
    orderBy: [ACTIVE_FIRST_ORDER, { position: "asc" }, { name: "asc" }],
  });
  return rows.map((row) => {
    const values = ServiceValues.parse({
      ...row,
      providerIds: toSortedIds(row.providers),
      roomIds: toSortedIds(row.rooms),
    });
    const { audience, isPriceHidden, color } = row;
    const controls = { audience, isPriceHidden, intakeQuestions: listIntakeQuestions(row) };
    return { ...row, ...values, ...controls, color, version: calculateVersion(values) };
  });
}

export async function listProviders({ db }: AppContext<unknown>): Promise<ProviderRecord[]> {
  const rows = await db.provider.findMany({
    include: { services: ACTIVE_BY_NAME },
    orderBy: [ACTIVE_FIRST_ORDER, ACTIVE_BY_NAME.orderBy],
  });
  return rows.map((row) => {
    const values = ProviderValues.parse({ ...row, serviceIds: toSortedIds(row.services) });
    return { ...row, ...values, version: calculateVersion(values) };
  });
}

export async function listRooms({ db }: AppContext<unknown>): Promise<RoomRecord[]> {
  const rows = await db.room.findMany({
    include: { services: ACTIVE_BY_NAME },
    orderBy: [ACTIVE_FIRST_ORDER, ACTIVE_BY_NAME.orderBy],
  });
  return rows.map((row) => ({ ...row, version: calculateVersion(row.name) }));
}
