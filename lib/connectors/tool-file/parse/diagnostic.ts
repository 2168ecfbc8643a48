import type { JsonPath } from "@/lib/connectors/http/json-schema/json-path";

/** An error or a warning at `path` in a tool file. */
export interface Diagnostic {
  path: JsonPath;
  cause: string;
}

export interface LocatedDiagnostic extends Diagnostic {
  line: number;
  column: number;
}

/** Reports a diagnostic. `path` is relative to the reporter's scope. */
export type DiagnosticReporter = (path: JsonPath, cause: string) => void;

export function createScopedReporter(
  report: DiagnosticReporter,
  ...start: JsonPath
): DiagnosticReporter {
  return (path, cause) => {
    report([...start, ...path], cause);
  };
}
