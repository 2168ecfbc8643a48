import { loadToolFile } from "@/lib/bootstrap/assemble-tools";
import { readToolFile } from "@/lib/connectors/tool-file/parse/read-tool-file";

/** Makes no requests, and needs neither a database nor API keys. */
export function runCheckTools(file: string): void {
  const { notes } = loadToolFile(readToolFile(file), { env: process.env, mayLackKeys: true });
  console.log([...notes, `${file} has no mistakes.`].join("\n"));
}
