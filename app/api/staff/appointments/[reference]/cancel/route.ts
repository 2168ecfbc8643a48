import { z } from "zod";
import { cancelAppointment } from "@/lib/features/booking/appointments/reschedule-or-cancel-appointment";
import { NonNegativeInteger } from "@/app/api/staff/_define-front-desk-route";
import { defineAppointmentRoute } from "@/app/api/staff/appointments/_define-appointment-route";

export const POST = defineAppointmentRoute(
  "desk_cancel",
  z.object({ revision: NonNegativeInteger }),
  (desk, { revision }, reference) => cancelAppointment(desk, { reference, revision }),
);
