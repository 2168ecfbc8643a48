import { z } from "zod";
import {
  CUSTOM_QUESTION_KEYS,
  INTAKE_KEYS,
  MAX_QUESTION_CHARS,
  type IntakeQuestion,
} from "@/lib/features/booking";
import { createRequiredTextSchema } from "../_form-schemas";

const QuestionFields = z.object({
  mode: z.enum(["off", "optional", "required"], "Choose optional or required.").default("optional"),
  text: createRequiredTextSchema("Your question", MAX_QUESTION_CHARS).optional(),
});

/** Parses `intake.<key>.mode` and `intake.<key>.text`. A custom question with no text is omitted. */
export const IntakeField = z
  .strictObject(Object.fromEntries(INTAKE_KEYS.map((key) => [key, QuestionFields.optional()])))
  .transform((fieldsByKey) =>
    INTAKE_KEYS.flatMap((key): IntakeQuestion[] => {
      const { mode = "off", text } = fieldsByKey[key] ?? {};
      const isCustom = CUSTOM_QUESTION_KEYS.some((customKey) => customKey === key);
      if (mode === "off" || (isCustom && !text)) return [];
      return [{ key, isRequired: mode === "required", ...(isCustom && { text }) }];
    }),
  );
