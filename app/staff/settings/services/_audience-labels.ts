import type { ServiceControls } from "@/lib/features/booking";

export const AUDIENCE_LABELS = {
  everyone: "Anyone",
  existing_patients: "Existing patients only",
  staff: "Staff only",
} satisfies Record<ServiceControls["audience"], string>;
