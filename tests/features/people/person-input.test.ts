import { expect, test } from "vitest";
import { coerceFormValue } from "@/app/_server/parse-form";
import { PersonEditInput } from "@/app/api/staff/people/_person-input";

const parseInput = (fields) =>
  coerceFormValue(PersonEditInput).parse({ nonce: "n", version: "1", name: "Ana", ...fields });

test("the edit form clears a blank field, and a JSON body keeps an omitted one", () => {
  const row = { phone: "617-555-0141", label: "work" };
  const otherPhones = { 0: row, 1: { phone: "", label: "" } };
  expect(parseInput({ clearOmitted: "on", staffAlert: "", zip: "", otherPhones })).toMatchObject({
    staffAlert: null,
    zip: null,
    otherPhones: [row, {}],
  });
  const input = parseInput({ otherPhones: [row], zip: null });
  expect(input).toMatchObject({ otherPhones: [row], zip: null });
  expect(input.staffAlert).toBeUndefined();
  expect(parseInput({}).otherPhones).toBeUndefined();
});
