import { z } from "zod";
import { Id, Version } from "@/app/_server/field-schemas";
import { LocalPath } from "@/app/_server/local-path";

/** The page that opens after a form's success, which keeps the inbox's filter. */
export const NextPath = LocalPath.optional();

/** A blank or null `assigneeId` unassigns the item. A body without that key is invalid. */
export const AssignmentInput = z
  .object({ assigneeId: Id.nullish(), assigneeVersion: Version.optional(), next: NextPath })
  .refine((input) => "assigneeId" in input, {
    path: ["assigneeId"],
    error: "Give the id of a member of staff, or null for nobody.",
  })
  .transform((input) => ({ ...input, assigneeId: input.assigneeId ?? null }));
