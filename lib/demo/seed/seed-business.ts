import { SERVICE_COLORS } from "@/lib/features/booking";
import type { Database } from "@/lib/platform/db/client";
import { saveSettings } from "@/lib/platform/settings/business-settings";
import { runSeed } from "./run-seed";
import { SAMPLE_ANSWERS } from "./sample-answers";

const WEEKDAYS = [1, 2, 3, 4, 5];
export const BUSINESS_HOURS = WEEKDAYS.map((weekday) => ({
  weekday,
  startMinute: 540,
  endMinute: 1020,
}));

const SAMPLE_PROVIDERS = [
  {
    name: "Dr. Rivera",
    title: "Dentist",
    bio: "Opened the practice in 2009, and takes extra time with nervous patients. Speaks Spanish.",
  },
  {
    name: "Dr. Chen",
    title: "Dentist",
    bio: "Does most of our crowns and repairs, and explains each step before it starts.",
  },
  {
    name: "Dr. Okafor",
    title: "Family dentist",
    bio: "Sees children from their first tooth, and often their parents on the same day.",
  },
];

const SAMPLE_SERVICES = [
  {
    name: "Check-up",
    description: "A routine dental exam of your teeth and gums, with X-rays when they are due.",
    durationMinutes: 30,
    priceMinor: 85_00,
  },
  {
    name: "Cleaning",
    description: "A scale and polish, with advice on looking after your teeth at home.",
    durationMinutes: 45,
    bufferAfterMinutes: 15,
    priceMinor: 120_00,
  },
  {
    name: "Filling",
    description: "A tooth-colored repair for a cavity or a chip, under local anesthetic.",
    durationMinutes: 60,
    priceMinor: 210_00,
  },
  {
    name: "Consultation",
    description: "Talk through pain, whitening, braces or a second opinion.",
    durationMinutes: 30,
    priceMinor: 60_00,
  },
];

/** Inserts a sample dental practice, unless settings exist, so edits survive a restart. */
export async function seedSampleBusiness(db: Database): Promise<void> {
  await runSeed(db, async (tx) => {
    if (await tx.settings.count()) return;
    await saveSettings(tx, {
      name: "Alder Street Dental",
      customerNoun: "patient",
      tagline: "Unhurried dental care for the whole family.",
      address: "120 Alder Street, Cambridge, MA 02139",
      phone: "(617) 555-0100",
      timeZone: "America/New_York",
      currency: "USD",
      openingHours: BUSINESS_HOURS,
      answers: SAMPLE_ANSWERS,
    });
    const providers = await tx.provider.createManyAndReturn({
      data: SAMPLE_PROVIDERS.map((provider) => ({ ...provider, weeklyHours: BUSINESS_HOURS })),
      select: { id: true },
    });
    const rules = { stepMinutes: 30, noticeMinutes: 60, horizonDays: 90, changeCutoffMinutes: 60 };
    for (const [position, service] of SAMPLE_SERVICES.entries()) {
      await tx.service.create({
        data: {
          ...service,
          ...rules,
          position,
          color: SERVICE_COLORS[position],
          providers: { connect: providers },
        },
      });
    }
  });
}
