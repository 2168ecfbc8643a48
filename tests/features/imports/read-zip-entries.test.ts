import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { buildRawWorkbook } from "./fixtures";

// Node emits an ExperimentalWarning once for each process, so this needs a new one.
test("reading an archive emits no warning, and later warnings still print", () => {
  const script = `
    import { readFileSync } from "node:fs";
    import { readZipEntries } from "./lib/features/imports/file/read-zip-entries.ts";
    for (const entry of readZipEntries(readFileSync(0))) {
      await Array.fromAsync(entry.contentIterator());
      console.log(entry.name);
    }
    process.emitWarning("unrelated");`;
  const { stdout, stderr } = spawnSync(
    process.execPath,
    ["--input-type=module", "--eval", script],
    {
      input: buildRawWorkbook(""),
      encoding: "utf8",
    },
  );
  expect(stdout).toContain("xl/workbook.xml");
  expect(stderr).toContain("unrelated");
  expect(stderr).not.toContain("ZIP");
});
