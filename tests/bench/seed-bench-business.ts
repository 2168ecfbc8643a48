import { seedSampleBusiness } from "@/lib/demo/seed/seed-business";
import type { Database } from "@/lib/platform/db/client";
import { MAX_BOOKING_LIMIT, saveSettings } from "@/lib/platform/settings/business-settings";

/** The sample business with its limits at the maximum: a benchmark's customers book repeatedly. */
export async function seedBenchBusiness(db: Database): Promise<void> {
  await seedSampleBusiness(db);
  await saveSettings(db, {
    maxBookingsPerPerson: MAX_BOOKING_LIMIT,
    maxBookingsPerLogin: MAX_BOOKING_LIMIT,
    maxBookingsPerNumber: MAX_BOOKING_LIMIT,
    maxCallbacksPerNumber: MAX_BOOKING_LIMIT,
  });
}
