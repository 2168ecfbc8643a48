import { z } from "zod";
import { resetVerificationLocks } from "@/lib/features/billing/verification/verification-locks";
import { Note } from "@/app/api/staff/accounts/_field-schemas";
import { defineAccountRoute } from "@/app/api/staff/accounts/_define-staff-route";

export const POST = defineAccountRoute(
  "unlocked",
  () => z.object({ note: Note }),
  resetVerificationLocks,
);
