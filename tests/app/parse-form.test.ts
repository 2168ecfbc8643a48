import { describe, expect, test } from "vitest";
import { z } from "zod";
import {
  createMoneySchema,
  createPastDateSchema,
  createPhoneSchema,
  Id,
  IdempotencyKey,
  NonNegativeInteger,
  Note,
} from "@/app/_server/field-schemas";
import { LocalPath } from "@/app/_server/local-path";
import { DEFAULT_LOCALE, parseForm } from "@/app/_server/parse-form";
import { readRequestInput } from "@/app/_server/read-body";
import { CaseResult } from "@/app/api/staff/cases/[id]/_case-action";
import { AssignmentInput } from "@/app/api/staff/inbox/_input-schemas";
import type { AppContext } from "@/lib/platform/context/app-context";

const locale = { ...DEFAULT_LOCALE, today: "2027-01-10" };

const Input = z.object({ nonce: IdempotencyKey }).and(
  z.object({
    amount: createMoneySchema(locale),
    phone: createPhoneSchema(locale).nullable().default(null),
    date: createPastDateSchema(locale).optional(),
    note: Note,
    count: NonNegativeInteger,
    notify: z.boolean().default(false),
    ids: z.array(Id),
  }),
);

const REQUIRED_FIELDS = "nonce=n&amount=45.50&note=a&count=3";

async function parseBody(schema: z.ZodType, body: string | object): Promise<unknown> {
  const request = new Request("http://localhost/", {
    method: "POST",
    body: typeof body === "string" ? new URLSearchParams(body) : JSON.stringify(body),
  });
  const input = await readRequestInput(request);
  // A schema that is not a function of the locale does not read the context.
  return "error" in input ? input : parseForm(schema, {} as AppContext, input);
}

describe("parseForm", () => {
  const expected = { nonce: "n", amount: 4550, note: "a", count: 3 };

  test("parses blank and missing fields as absent", async () => {
    expect(await parseBody(Input, `${REQUIRED_FIELDS}&phone=+&date=`)).toEqual({
      input: { ...expected, phone: null, notify: false, ids: [] },
    });
  });

  test("parses a form and its JSON equivalent to the same input", async () => {
    const fields = { date: "2027-01-09", notify: true, ids: ["a", "b"] };
    const result = { input: { ...expected, ...fields, phone: "+16175550100" } };
    const form = `${REQUIRED_FIELDS}&phone=617-555-0100&date=2027-01-09&notify=on&ids=a&ids=b`;
    const json = { ...expected, ...fields, amount: 45.5, phone: "617-555-0100" };
    expect(await parseBody(Input, form)).toEqual(result);
    expect(await parseBody(Input, json)).toEqual(result);
  });

  test.each([
    ["amount", "", "Enter an amount"],
    ["amount", "0", "Enter an amount"],
    ["phone", "12", "area code"],
    ["date", "2027-01-11", "up to today"],
    ["note", " ", "Write a note"],
    ["count", "1e3", "whole number"],
    ["count", "-1", "whole number"],
    ["nonce", "", "Give a nonce"],
  ])("rejects %s=%j with a field error", async (field, value, message) => {
    const fields = new URLSearchParams(REQUIRED_FIELDS);
    fields.set(field, value);
    expect(await parseBody(Input, fields.toString())).toMatchObject({
      error: {
        code: "BAD_REQUEST",
        fields: [{ field, message: expect.stringContaining(message) }],
      },
    });
  });

  test("nests dotted names, and ignores indexed names", async () => {
    const schema = z.object({ hours: z.object({ mon: z.string() }), ids: z.array(Id) });
    expect(await parseBody(schema, "hours.mon=9&ids[999999999]=a")).toEqual({
      input: { hours: { mon: "9" }, ids: [] },
    });
  });

  test.each(["", "next=", "next=//example.com"])(
    "parses the LocalPath in %j as /",
    async (body) => {
      expect(await parseBody(z.object({ next: LocalPath }), body)).toEqual({
        input: { next: "/" },
      });
    },
  );

  test.each([
    "a=1&a.b=2",
    "a.b=2&a=1",
    "=1",
    "a..b=1",
    "__proto__.a=1",
    "constructor=1",
    "a]=1",
    "a.=1",
  ])("does not throw on the malformed field names in %s", async (body) => {
    expect(await parseBody(z.object({ id: Id }), body)).toMatchObject({
      error: { code: "BAD_REQUEST" },
    });
  });
});

describe("the case routes' input", () => {
  test.each([{}, { assignee: "user-1" }, "assignee=user-1"])(
    "rejects %j, which has no assigneeId",
    async (body) => {
      expect(await parseBody(AssignmentInput, body)).toMatchObject({
        error: { code: "BAD_REQUEST", fields: [{ field: "assigneeId" }] },
      });
    },
  );

  test.each([
    [{ assigneeId: null }, null],
    [{ assigneeId: "" }, null],
    ["assigneeId=", null],
    ["assigneeId=user-1", "user-1"],
  ])("parses %j as assigneeId=%j", async (body, assigneeId) => {
    expect(await parseBody(AssignmentInput, body)).toEqual({ input: { assigneeId } });
  });

  test("keeps a JSON result unchanged, and rejects a file", async () => {
    const result = { number: "007", note: "", items: [1, "on", null] };
    expect(await parseBody(z.object({ result: CaseResult }), { result })).toEqual({
      input: { result },
    });
    expect(CaseResult.safeParse(new File(["a"], "a.txt")).success).toBe(false);
  });
});
