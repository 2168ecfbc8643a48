import { z } from "zod";
import { defineLocalWriteTool } from "@/lib/runtime/tools/define-tool";
import { defineDateField, defineTextField } from "@/lib/runtime/tools/field-schemas";
import { createInputError } from "@/lib/runtime/tools/validate-input";
import {
  verifyAppointmentAccess,
  type AppointmentVerificationInput,
} from "../verification/verify-appointment-access";
import { createAppointmentGrant } from "./voice-options";

const VERIFICATION_FAILED_MESSAGE =
  "That could not be confirmed. Try once more, or use request_callback so that staff can help.";

export const verifyAppointmentTool = defineLocalWriteTool({
  id: "verify_visit",
  title: "Confirm whose appointment it is",
  description:
    "Check a booking reference, or a date of birth when calling from the number on file. Do this before listing, moving or cancelling appointments. It gives no access to any bill.",
  input: z.strictObject({
    reference: defineTextField("Booking reference", 60).optional(),
    date_of_birth: defineDateField("Date of birth").optional(),
    name: defineTextField("Name", 100, "Only needed to tell twins apart.").optional(),
  }),
  only: "call",
  hasSecretInput: true,
  needsNoConfirmation: true,
  spoken: { flag: "verified" },

  freeze({ reference, date_of_birth: dateOfBirth, name }, { actor }) {
    if (!reference && !dateOfBirth) {
      const message = "Give the booking reference or the date of birth.";
      return { ok: false, error: createInputError([{ pointer: "/reference", message }]) };
    }
    return {
      ok: true,
      request: { reference, dateOfBirth, name },
      preview: {},
      lockKey: `verification:${actor.sessionId}`,
    };
  },

  async apply(verificationInput: AppointmentVerificationInput, context) {
    const verification = await verifyAppointmentAccess(context, verificationInput);
    if (!verification)
      return { ok: true, data: { verified: false, next_step: VERIFICATION_FAILED_MESSAGE } };
    const grant = { ...createAppointmentGrant(verification.access), method: verification.method };
    return { ok: true, data: { verified: true }, grants: [grant] };
  },
});
