import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { BookingForm } from "@/app/book/_booking-draft";
import { startBooking } from "@/app/book/_start-booking";
import { linkPeopleByBirthDate } from "@/lib/features/booking";

const Input = BookingForm.extend({ dateOfBirth: z.iso.date("Enter a real date of birth.") });

export const POST = defineRoute({ access: "customer", form: Input }, async (call) => {
  const result = await linkPeopleByBirthDate(call.context, call.input.dateOfBirth);
  // `person` can only be the placeholder, which the link has replaced.
  return result.ok ? startBooking(call, { ...call.input, person: undefined }) : result;
});
