import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { LocalPath } from "@/app/_server/local-path";
import { linkPeopleByBirthDate } from "@/lib/features/booking";

const Input = z.object({ dateOfBirth: z.iso.date("Enter a real date of birth."), next: LocalPath });

export const POST = defineRoute({ access: "customer", form: Input }, async ({ context, input }) => {
  const result = await linkPeopleByBirthDate(context, input.dateOfBirth);
  return result.ok ? { json: { linked: true }, page: input.next } : result;
});
