import { expect, test } from "vitest";
import { z } from "zod";
import { coerceFormValue } from "@/app/_server/parse-form";
import { createPriceSchema, WeeklyHoursField } from "@/app/api/staff/settings/_form-schemas";

const Form = coerceFormValue(
  z.object({ price: createPriceSchema("Price", "USD"), hours: WeeklyHoursField }),
);

test("parses a zero price, and treats a blank day as closed", () => {
  expect(Form.parse({ price: " 0 ", hours: { 1: "9am to 5pm", 2: "" } })).toEqual({
    price: 0,
    hours: [{ weekday: 1, startMinute: 540, endMinute: 1020 }],
  });
});

test("reports each field that cannot be parsed", () => {
  expect(Form.safeParse({ price: "", hours: { 2: "soon" } }).error.issues).toMatchObject([
    { path: ["price"], message: "Price: enter an amount, such as 85." },
    { path: ["hours", "2"], message: expect.stringContaining("Tuesday: write times") },
  ]);
});
