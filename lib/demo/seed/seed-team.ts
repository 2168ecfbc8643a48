import type { Database } from "@/lib/platform/db/client";
import { runSeed } from "./run-seed";
import { BUSINESS_HOURS } from "./seed-business";

const HOURS_WITH_LUNCH = BUSINESS_HOURS.flatMap((hours) => [
  { ...hours, endMinute: 720 },
  { ...hours, startMinute: 780 },
]);

const SAMPLE_SPECIALISTS = [
  {
    name: "Dr. Weiss",
    title: "Orthodontist",
    bio: "Fits braces and clear aligners, for teenagers and adults.",
    serviceName: "Consultation",
  },
  {
    name: "Nina Park",
    title: "Hygienist",
    bio: "Has a light touch with sensitive teeth. Speaks Korean.",
    serviceName: "Cleaning",
  },
  {
    name: "Tom Alvarez",
    title: "Hygienist",
    bio: "Treats gum disease, and teaches children how to brush.",
    serviceName: "Cleaning",
  },
];

/** Adds three providers, and a room for each provider, unless any room or appointment exists. */
export async function seedSampleTeam(database: Database): Promise<void> {
  await runSeed(database, async (db) => {
    if ((await db.room.count()) || (await db.appointment.count())) return;
    const services = await db.service.findMany({ select: { id: true, name: true } });
    for (const { serviceName, ...provider } of SAMPLE_SPECIALISTS) {
      const connect = services.filter(({ name }) => name === serviceName);
      await db.provider.create({
        data: { ...provider, weeklyHours: HOURS_WITH_LUNCH, services: { connect } },
      });
    }
    const roomCount = await db.provider.count();
    for (let number = 1; number <= roomCount; number++)
      await db.room.create({ data: { name: `Room ${number}`, services: { connect: services } } });
  });
}
