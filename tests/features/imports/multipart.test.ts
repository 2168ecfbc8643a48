import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseMultipart, readUpload } from "@/app/api/staff/imports/_read-upload";

test("an upload's file is a view of the body, with the same bytes and fields", async () => {
  const fragments = ["\r\n", "--", "a,b", "é", "\0", 'Content-Disposition: a; filename="b"'];
  const content = fc.array(fc.constantFrom(...fragments)).map((parts) => parts.join(""));
  const property = fc.asyncProperty(content, async (text) => {
    const form = new FormData();
    form.set("kind", "people");
    form.set("file", new Blob([text]), "Zoë's list.csv");
    form.set("asOf", "2027-01-04");
    const request = new Request("http://localhost", { method: "POST", body: form });
    const { data: body } = await readUpload(request);
    const upload = await parseMultipart(request, body);
    expect(upload).toEqual({
      fields: { kind: "people", asOf: "2027-01-04" },
      file: { name: "Zoë's list.csv", bytes: Buffer.from(text) },
    });
    expect(upload.file.bytes.buffer === body.buffer).toBe(true);
    expect(await parseMultipart(request, body.subarray(0, -60))).toBeNull();
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});
