import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { BookingForm, getBookingPath } from "@/app/book/_booking-draft";
import { startBooking } from "@/app/book/_start-booking";

const Input = BookingForm.extend({ isNewCustomer: z.boolean().optional() });

export const POST = defineRoute({ access: "public", form: Input }, (call) => {
  const { actor, context, input } = call;
  if (actor) return startBooking({ ...call, context: { ...context, actor } }, input, input);
  const page = getBookingPath(input);
  return { json: { next: page }, page };
});
