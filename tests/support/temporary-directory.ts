import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";

export async function createTemporaryDirectory() {
  const directory = await mkdtemp(path.join(tmpdir(), "duebook-test-"));
  return { path: directory, remove: () => rm(directory, { recursive: true, force: true }) };
}
