import { readFileSync, statSync } from "node:fs";
import { SetupError } from "@/lib/platform/config/environment";
import { MAX_TOOL_FILE_BYTES } from "./parse-yaml";

export interface ToolFileSource {
  /** The file name in diagnostics. */
  name: string;
  text: string;
}

/** Windows editors often save UTF-16, which has a byte order mark. */
function detectEncoding(bytes: Buffer): string {
  const mark = bytes.toString("hex", 0, 2);
  return mark === "fffe" ? "utf-16le" : mark === "feff" ? "utf-16be" : "utf-8";
}

function readBytes(file: string): Buffer | string {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) return "It is not a file.";
    return stats.size > MAX_TOOL_FILE_BYTES ? "The file is larger than 1 MiB." : readFileSync(file);
  } catch (error) {
    const { code = "unknown error" } = error as NodeJS.ErrnoException;
    return code === "ENOENT" ? "There is no such file." : `The file cannot be read (${code}).`;
  }
}

export function readToolFile(file: string): ToolFileSource {
  const bytes = readBytes(file);
  if (typeof bytes === "string") throw new SetupError(`${file}: ${bytes}`);
  try {
    return {
      name: file,
      text: new TextDecoder(detectEncoding(bytes), { fatal: true }).decode(bytes),
    };
  } catch {
    throw new SetupError(`${file}: The file is not UTF-8 text. Save it as UTF-8.`);
  }
}
