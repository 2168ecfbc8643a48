import type { DiagnosticReporter } from "../parse/diagnostic";

export const URL_PLACEHOLDER_PATTERN = /\{([\w.-]+)\}/g;

export function listUrlPlaceholders(template: string): string[] {
  return [...template.matchAll(URL_PLACEHOLDER_PATTERN)].map(([, name = ""]) => name);
}

function findUrlTemplateError(template: string): string | undefined {
  const authority = /^https?:\/\/([^/?#]+)/i.exec(template)?.[1];
  if (authority === undefined) return "Must start with https:// or http://, then a host.";
  if (/[{}]/.test(authority)) return "A placeholder cannot be in the host or the port.";
  if (authority.includes("@")) return "Must not hold a user name or password. Use request.auth.";
  const filled = template.replace(URL_PLACEHOLDER_PATTERN, "x");
  if (/[{}]/.test(filled)) return "Has a brace that is not part of a {name} placeholder.";
  if (/[\s#\\]/.test(filled)) return 'Must not hold a space, "#" or "\\".';
  // "%{name}" with the value "2e" would encode a dot.
  if (/%(?![\da-f]{2})/i.test(filled)) return 'Has a "%" that two hex digits do not follow.';
  return URL.canParse(filled) ? undefined : "Is not a valid address.";
}

/** Returns whether `template` is valid. Messages omit it, because it might contain an API key. */
export function validateUrlTemplate(template: string, report: DiagnosticReporter): boolean {
  const errorMessage = findUrlTemplateError(template);
  if (errorMessage) report([], errorMessage);
  return errorMessage === undefined;
}
