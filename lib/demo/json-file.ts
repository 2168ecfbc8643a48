import { existsSync } from "node:fs";
import { readFile, rename, writeFile } from "node:fs/promises";
import path from "node:path";

/** A JSON file in `dataDir/demo`, which the CLI process writes and the server process reads. */
interface JsonFile<Value> {
  load(dataDir: string): Promise<Value>;
  /** Replaces the file atomically. Callers must serialize their writes. */
  store(dataDir: string, value: Value): Promise<void>;
}

export function defineJsonFile<Value>(name: string, initial: Value): JsonFile<Value> {
  // Without `turbopackIgnore`, output file tracing includes the whole project.
  const getFilePath = (dataDir: string): string =>
    path.join(/* turbopackIgnore: true */ dataDir, "demo", name);
  return {
    async load(dataDir) {
      const file = getFilePath(dataDir);
      return existsSync(file)
        ? (JSON.parse(await readFile(file, "utf8")) as Value)
        : structuredClone(initial);
    },
    async store(dataDir, value) {
      const file = getFilePath(dataDir);
      await writeFile(`${file}.new`, JSON.stringify(value), { flush: true });
      await rename(`${file}.new`, file);
    },
  };
}
