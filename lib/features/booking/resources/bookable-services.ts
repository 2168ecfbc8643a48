import { cachePerContext } from "@/lib/platform/db/cache-per-context";
import type { DbClient } from "@/lib/platform/db/client";
import type { Provider, Room, Service } from "@/lib/platform/db/generated/client";
import { filterByNameOrId, hasWordPrefixes } from "@/lib/shared/text/match-name";

export type BookableService = Service & { providers: Provider[]; rooms: Room[] };

const ACTIVE_BY_NAME = { where: { archivedAt: null }, orderBy: { name: "asc" } } as const;

/** Lists the active services that have an active provider. Staff-only ones need `isFrontDesk`. */
export const listBookableServices = cachePerContext(
  ({ db, isFrontDesk }: { db: DbClient; isFrontDesk?: boolean }): Promise<BookableService[]> =>
    db.service.findMany({
      where: {
        archivedAt: null,
        providers: { some: { archivedAt: null } },
        ...(!isFrontDesk && { audience: { not: "staff" } }),
      },
      include: { providers: ACTIVE_BY_NAME, rooms: ACTIVE_BY_NAME },
      orderBy: [{ position: "asc" }, { name: "asc" }],
    }),
);

/** Matches `query` by id or name, then by description. An empty `query` matches all. */
export function searchServices(services: BookableService[], query: string): BookableService[] {
  const nameMatches = filterByNameOrId(services, query);
  if (nameMatches.length > 0) return nameMatches;
  return services.filter(({ name, description }) =>
    hasWordPrefixes(`${name} ${description}`, query),
  );
}

export function listServiceProviders(services: BookableService[]): Provider[] {
  const allProviders = services.flatMap(({ providers }) => providers);
  return [...new Map(allProviders.map((provider) => [provider.id, provider])).values()];
}
