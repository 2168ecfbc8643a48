import type { CallToolResult } from "@modelcontextprotocol/client";
import type { ApiCallSuccess } from "@/lib/connectors/http/classify-response";
import { quoteLongIntegers, sanitizeJson } from "@/lib/connectors/http/parse-response-body";
import { extractSituationActions } from "@/lib/runtime/situations/extract-actions";
import { isJsonObject, type Json } from "@/lib/shared/json";

function parseObjectOrText(text: string): Json {
  try {
    return isJsonObject(JSON.parse(text)) ? (JSON.parse(quoteLongIntegers(text)) as Json) : text;
  } catch {
    return text;
  }
}

/** Parses a successful result. Text content takes precedence over `structuredContent`. */
export function parseMcpResult(
  { content, structuredContent }: CallToolResult,
  credentials: string[],
): ApiCallSuccess {
  const text = content.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n");
  const textResult = extractSituationActions(sanitizeJson(parseObjectOrText(text), credentials));
  const structured = extractSituationActions(
    sanitizeJson((structuredContent ?? null) as Json, credentials),
  );
  return {
    ok: true,
    data: text === "" ? structured.data : textResult.data,
    actions: textResult.actions ?? structured.actions,
  };
}
