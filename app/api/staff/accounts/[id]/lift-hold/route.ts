import { z } from "zod";
import { liftStaffHold } from "@/lib/features/billing/holds/staff-hold-commands";
import { Id, Note } from "@/app/api/staff/accounts/_field-schemas";
import { defineAccountRoute } from "@/app/api/staff/accounts/_define-staff-route";

export const POST = defineAccountRoute(
  "lifted",
  () => z.object({ holdId: Id, note: Note }),
  liftStaffHold,
);
