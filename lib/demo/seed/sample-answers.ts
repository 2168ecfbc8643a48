import type { BusinessAnswer } from "@/lib/platform/settings/business-settings";

export const SAMPLE_ANSWERS: BusinessAnswer[] = [
  {
    id: "insurance",
    topic: "Insurance",
    keywords:
      "insured, insurer, coverage, covered, in network, PPO, Delta Dental, Aetna, Cigna, Blue Cross, MassHealth, Medicaid",
    text: "We take most PPO insurance, including Delta Dental, Aetna, Cigna and Blue Cross, but not MassHealth. Bring your card, and we file the claim for you.",
  },
  {
    id: "parking",
    topic: "Parking",
    keywords: "park, garage, leave car",
    text: "Parking is free in the lot behind the building. Enter from Alder Street.",
  },
  {
    id: "cancellations",
    topic: "Cancellations",
    keywords:
      "cancel fee, cancel charge, cancel cost, cancel policy, cancel notice, cancel late, no show, miss appointment",
    text: "Cancellations are free. Please give us as much notice as you can, so that someone else can have the time.",
  },
];
