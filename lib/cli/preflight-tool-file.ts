import { loadToolFile } from "@/lib/bootstrap/assemble-tools";
import { readToolFile } from "@/lib/connectors/tool-file/parse/read-tool-file";

/**
 * Validates `file` before the web server loads it, which would report errors with a stack trace.
 * Returns the warnings for a valid file.
 */
export function validateToolFileAtPath(file: string, env: NodeJS.Dict<string>): string[] {
  return loadToolFile(readToolFile(file), { env }).notes;
}
