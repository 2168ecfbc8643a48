import { expect } from "vitest";
import {
  collectFlatOptions,
  flattenImportOptions,
  unflattenImportOptions,
} from "@/lib/features/imports/flat-options";
import { ImportOptions } from "@/lib/features/imports/import-options";
import { findImport, startUpload } from "@/lib/features/imports/uploads";
import { test, VALID_ACCOUNTS_CSV } from "./fixtures";

function parseQuery(query: string) {
  const flat = collectFlatOptions(new URLSearchParams(query));
  return ImportOptions.safeParse(unflattenImportOptions(flat));
}

test("a value's text may contain dots, and an empty option is omitted", () => {
  const { data } = parseQuery("value.provider.Dr. A. Ito=p1&column.email=none&dateOrder=");
  expect(data.values).toEqual({ provider: { "Dr. A. Ito": "p1" } });
  expect(data.columns).toEqual({ email: "none" });
  expect(data.dateOrder).toBeUndefined();
});

test("a text that names an Object member is stored and read as text", async ({ asOwner }) => {
  const { data: options } = parseQuery("value.status.__proto__=skip&value.status.$type=book");
  const bytes = Buffer.from(VALID_ACCOUNTS_CSV);
  const { data } = await startUpload(asOwner(), { kind: "visits", fileName: "a", bytes, options });
  const stored = (await findImport(asOwner(), data.id)).options;
  expect(flattenImportOptions(stored)).toMatchObject({
    "value.status.__proto__": "skip",
    "value.status.$type": "book",
  });
  expect(stored.values.status.constructor).toBeUndefined();
});

test("an option over a limit is rejected with that limit", () => {
  expect(parseQuery(`value.status.${"x".repeat(201)}=skip`).error.message).toContain("200");
  const query = Array.from({ length: 1_001 }, (_, index) => `value.status.${index}=skip`).join("&");
  expect(parseQuery(query).error.message).toContain("at most 1000 values");
});
