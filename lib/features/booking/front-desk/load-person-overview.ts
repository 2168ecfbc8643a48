import type { Person } from "@/lib/features/people";
import { getActorKey } from "@/lib/platform/context/actor";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { Account, Case, Job } from "@/lib/platform/db/generated/client";
import { PUBLISHED_FILTER } from "@/lib/platform/db/import-visibility";
import { APPOINTMENT_INCLUDE, type Appointment } from "../appointments/appointment-repository";

const MAX_APPOINTMENTS = 200;

export interface PersonOverview {
  person: Person & { account: Account | null };
  /** Latest first. */
  appointments: Appointment[];
  openCases: Pick<Case, "id" | "reference" | "title">[];
  failedJobs: Pick<Job, "id" | "subject" | "state" | "lastError">[];
}

export async function loadPersonOverview(
  { db }: AppContext,
  id: string,
): Promise<PersonOverview | null> {
  const person = await db.person.findUnique({ where: { id }, include: { account: true } });
  if (!person) return null;
  const { userId, email, phone } = person;
  const appointments = await db.appointment.findMany({
    where: { personId: id, ...PUBLISHED_FILTER },
    include: APPOINTMENT_INCLUDE,
    orderBy: { startsAt: "desc" },
    take: MAX_APPOINTMENTS,
  });
  const openCases = await db.case.findMany({
    where: {
      state: "open",
      OR: [
        ...(userId ? [{ actor: getActorKey({ kind: "user", id: userId }) }] : []),
        ...(email ? [{ customerEmail: email }] : []),
        ...(phone ? [{ customerPhone: phone }] : []),
        // A write to the person's appointments has a `lockKey` that ends with `id`.
        { lockKey: { endsWith: `:${id}` } },
      ],
    },
    select: { id: true, reference: true, title: true },
  });
  const failedJobs = await db.job.findMany({
    where: {
      subject: { in: appointments.map(({ reference }) => reference) },
      state: { not: "done" },
      lastError: { not: null },
    },
    select: { id: true, subject: true, state: true, lastError: true },
    orderBy: { id: "desc" },
  });
  return { person, appointments, openCases, failedJobs };
}
