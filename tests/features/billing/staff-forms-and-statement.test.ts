import { expect, test } from "vitest";
import { coerceFormValue, getBusinessLocale } from "@/app/_server/parse-form";
import {
  createAccountEditSchema,
  createNewAccountSchema,
  createPlanPreviewSchema,
} from "@/app/api/staff/accounts/_input-schemas";
import { createLedgerEntrySchema } from "@/app/api/staff/accounts/_ledger-schemas";
import { BusinessSettings } from "@/lib/platform/settings/business-settings";

// Still 1 March in New York.
const locale = getBusinessLocale(BusinessSettings.parse({}), Date.parse("2027-03-02T02:00Z"));
const PAYMENT_FORM = {
  type: "payment",
  amount: "$1,240.50",
  description: "Cash",
  date: "2027-03-01",
  nonce: "12345678",
};
const parseFields = (createSchema, form) => coerceFormValue(createSchema(locale)).safeParse(form);
const listInvalidFields = (createSchema, form) =>
  parseFields(createSchema, form).error?.issues.map(({ path }) => path.join());

test("an amount may have a currency symbol and separators", () => {
  expect(parseFields(createLedgerEntrySchema, PAYMENT_FORM).data.amountMinor).toBe(1240_50);
});

test.each([
  ...["", "0", "-5", "1.005", "1e3", "ten", "1000000"].map((value) => ["amount", value]),
  ...["", "2027-02-30", "2027-03-02", "0027-03-01", "3/1/2027"].map((value) => ["date", value]),
  ["nonce", ""],
])("an entry's %s cannot be %j", (field, value) => {
  expect(listInvalidFields(createLedgerEntrySchema, { ...PAYMENT_FORM, [field]: value })).toEqual([
    field,
  ]);
});

test.each([
  ["count", "0"],
  ["count", "2.5"],
  ["count", "601"],
  ["firstDate", "2027-02-28"],
])("a plan's %s cannot be %j", (field, value) => {
  expect(
    listInvalidFields(createPlanPreviewSchema, {
      count: "12",
      firstDate: "2027-03-01",
      [field]: value,
    }),
  ).toEqual([field]);
});

test("a new account's optional fields may be absent, and invalid ones are named", () => {
  const form = {
    number: "0042",
    lastName: "Lee",
    zip: "02139-4307",
    email: "",
    amount: " ",
    nonce: "12345678",
  };
  expect(parseFields(createNewAccountSchema, form).data).toMatchObject({
    zip: "02139",
    email: null,
    charge: null,
  });
  expect(
    listInvalidFields(createNewAccountSchema, {
      ...form,
      number: "4".repeat(41),
      phone: "5",
      amount: "x",
    }),
  ).toEqual(["number", "amount", "phone"]);
});

test("blank fields of Edit details clear their values, and its version is kept", () => {
  const blankFields = { firstName: "", email: "", phone: "", minimum: "" };
  const form = { ...blankFields, lastName: "Lee", zip: "02139", version: "v1" };
  expect(parseFields(createAccountEditSchema, form).data).toEqual({
    ...{ firstName: "", lastName: "Lee", zip: "02139", version: "v1" },
    ...{ email: null, phone: null, minimumMonthlyMinor: null },
  });
});

test("a payment form gives its method and target, and never an insurer's posting", () => {
  const form = { ...PAYMENT_FORM, description: "", method: "check", charges: { a: "on" } };
  expect(parseFields(createLedgerEntrySchema, { ...form, applyTo: "charges" }).data).toMatchObject({
    description: "Check",
    method: "check",
    target: { kind: "charges", chargeIds: ["a"] },
  });
  for (const [field, value] of [
    ["applyTo", "oldest"],
    ["method", "online"],
    ["type", "insurance"],
  ])
    expect(listInvalidFields(createLedgerEntrySchema, { ...form, [field]: value })).toEqual([
      field,
    ]);
});
