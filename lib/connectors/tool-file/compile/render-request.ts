import type { Json } from "@/lib/shared/json";
import type { ValueMapping } from "../parse/mapping-schema";
import type { ToolSpec } from "../parse/tool-file-schema";
import { listUrlPlaceholders, URL_PLACEHOLDER_PATTERN } from "../validate/validate-url";
import { evaluateMapping, type LeafResolver } from "./evaluate-mapping";

interface RenderedRequest {
  url: string;
  headers: Record<string, string>;
  body?: Json;
}

/** A mapping whose value cannot be encoded in its path segment, query parameter or header. */
interface UnencodableMapping {
  unencodable: ValueMapping;
}

/** A lone surrogate cannot be encoded as UTF-8. */
const hasLoneSurrogate = (text: string): boolean => /\p{Surrogate}/u.test(text);

/** Returns one string per array item or scalar, and none for null or undefined. */
function toParameterValues(value: Json | undefined): string[] {
  return (Array.isArray(value) ? value : [value ?? null])
    .filter((item) => item !== null)
    .map((item) => (typeof item === "object" ? JSON.stringify(item) : String(item)));
}

/** Rejects "", "." and "..", which no escaping confines to a segment: servers decode "%2E". */
function escapeSegment(value: Json | undefined): string | undefined {
  if (value === undefined || typeof value === "object") return undefined;
  const text = String(value);
  return /^\.{0,2}$/.test(text) || hasLoneSurrogate(text) ? undefined : encodeURIComponent(text);
}

/** Evaluates the mappings of the URL, the headers and the body. */
export function renderRequest(
  { url: template, map }: ToolSpec["request"],
  resolveLeaf: LeafResolver,
): RenderedRequest | UnencodableMapping {
  const segments = new Map<string, string>();
  for (const name of listUrlPlaceholders(template)) {
    const mapping = map.path[name] as ValueMapping;
    const segment = escapeSegment(evaluateMapping(mapping, resolveLeaf));
    if (segment === undefined) return { unencodable: mapping };
    segments.set(name, segment);
  }
  let url = template.replace(
    URL_PLACEHOLDER_PATTERN,
    (_all, name: string) => segments.get(name) ?? "",
  );

  for (const [name, mapping] of Object.entries(map.query)) {
    for (const text of toParameterValues(evaluateMapping(mapping, resolveLeaf))) {
      if (hasLoneSurrogate(text)) return { unencodable: mapping };
      url += `${url.includes("?") ? "&" : "?"}${encodeURIComponent(name)}=${encodeURIComponent(text)}`;
    }
  }

  const headers: [string, string][] = [];
  for (const [name, mapping] of Object.entries(map.headers)) {
    const texts = toParameterValues(evaluateMapping(mapping, resolveLeaf));
    const text = texts.join(", ");
    if (/\p{Control}/u.test(text) || hasLoneSurrogate(text)) return { unencodable: mapping };
    // Header values must be ASCII, so other characters are percent-encoded.
    const ascii = text.replace(/[^ -~]+/g, encodeURIComponent);
    if (texts.length > 0) headers.push([name.toLowerCase(), ascii]);
  }
  return {
    url,
    headers: Object.fromEntries(headers),
    body: map.body && evaluateMapping(map.body, resolveLeaf),
  };
}
