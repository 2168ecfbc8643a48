import { z } from "zod";
import { liftStaffContactStop } from "@/lib/features/billing/holds/staff-hold-commands";
import { Id, Note } from "@/app/api/staff/accounts/_field-schemas";
import { defineAccountRoute } from "@/app/api/staff/accounts/_define-staff-route";

export const POST = defineAccountRoute(
  "contact_resumed",
  () => z.object({ stopId: Id, note: Note }),
  liftStaffContactStop,
);
