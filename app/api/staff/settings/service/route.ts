import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { Id, Version } from "@/app/_server/field-schemas";
import { saveService, SERVICE_AUDIENCES, SERVICE_COLORS } from "@/lib/features/booking";
import { DAY_MINUTES } from "@/lib/shared/time/units";
import {
  ButtonForm,
  CheckedIds,
  createIntegerSchema,
  createOptionalTextSchema,
  createPriceSchema,
  ResourceName,
} from "../_form-schemas";
import { toSavedResult } from "../_saved-result";
import { IntakeField } from "./_intake-field";

const MAX_HORIZON_DAYS = 730;
const MAX_LEAD_MINUTES = 90 * DAY_MINUTES;
const MAX_BUFFER_MINUTES = 240;

export const POST = defineRoute(
  {
    access: "owner",
    form: ({ currency }) =>
      ButtonForm.extend({
        id: Id.optional(),
        version: Version.optional(),
        name: ResourceName,
        description: createOptionalTextSchema("Description", 500),
        durationMinutes: createIntegerSchema("Length (minutes)", 5, DAY_MINUTES),
        priceMinor: createPriceSchema("Price", currency),
        audience: z.enum(SERVICE_AUDIENCES, "Who can book it: choose from the list.").optional(),
        color: z.enum(SERVICE_COLORS, "Choose a color from the list.").optional(),
        priceVisibility: z
          .enum(["shown", "hidden"], "Choose to show or hide the price.")
          .optional(),
        intake: IntakeField.optional(),
        providerIds: CheckedIds,
        roomIds: CheckedIds,
        stepMinutes: createIntegerSchema("Start times every (minutes)", 5, DAY_MINUTES),
        bufferBeforeMinutes: createIntegerSchema("Setup time (minutes)", 0, MAX_BUFFER_MINUTES),
        bufferAfterMinutes: createIntegerSchema("Clean-up time (minutes)", 0, MAX_BUFFER_MINUTES),
        noticeMinutes: createIntegerSchema("Notice needed (minutes)", 0, MAX_LEAD_MINUTES),
        horizonDays: createIntegerSchema("Can be booked ahead (days)", 1, MAX_HORIZON_DAYS),
        changeCutoffMinutes: createIntegerSchema(
          "Cancellation window (minutes)",
          0,
          MAX_LEAD_MINUTES,
        ),
      }),
  },
  async ({ context, input: { then, priceVisibility, intake, ...fields } }) => {
    const isPriceHidden = priceVisibility && priceVisibility === "hidden";
    const service = { ...fields, isPriceHidden, intakeQuestions: intake };
    return toSavedResult(await saveService(context, service), then);
  },
);
