import {
  listBookableServices,
  listServiceProviders,
  listUpcomingAppointments,
  type Appointment,
  type BookableService,
} from "@/lib/features/booking";
import { listActorPeople } from "@/lib/features/people";
import type { Person, Provider } from "@/lib/platform/db/generated/client";
import type { ToolContext } from "@/lib/runtime/tools/tool";

/** The records that a message can refer to. It is also the parser's `ChatVocabulary`. */
export interface CustomerData {
  services: BookableService[];
  providers: Provider[];
  people: Person[];
  /** The upcoming appointments of all `people`, ordered by `startsAt`. */
  appointments: Appointment[];
}

export async function loadCustomerData(context: ToolContext): Promise<CustomerData> {
  const [services, people, appointments] = await Promise.all([
    listBookableServices(context),
    listActorPeople(context),
    listUpcomingAppointments(context),
  ]);
  return { services, providers: listServiceProviders(services), people, appointments };
}
