import { z } from "zod";
import { formatMcpToolId, type McpServerSpec } from "@/lib/connectors/mcp/mcp-request";
import { createScopedReporter, type DiagnosticReporter } from "../parse/diagnostic";
import type { ParsedListEntry } from "../parse/parse-with-schema";
import { RequestSpecSchema } from "../parse/tool-file-schema";
import { validateEndpointUrl, validateHeaders } from "./validate-request";
import { listUrlPlaceholders } from "./validate-url";

const { url, auth, timeout_ms, max_response_bytes, allow_insecure_http } = RequestSpecSchema.shape;

export const McpServerSchema = z.strictObject({
  // A double underscore is rejected, so that two servers' tool ids cannot collide.
  name: z
    .string()
    .regex(
      /^(?=.{1,32}$)[A-Za-z][A-Za-z\d]*([_-][A-Za-z\d]+)*$/,
      "Must be up to 32 letters and digits, with single _ or - between them.",
    ),
  url,
  auth,
  timeout_ms,
  max_response_bytes,
  allow_insecure_http,
  errors_change_nothing: z.boolean().default(false),
});

export function validateMcpServers(
  entries: ParsedListEntry<McpServerSpec>[],
  toolIds: string[],
  report: DiagnosticReporter,
): void {
  for (const [index, { spec }] of entries.entries()) {
    if (!spec) continue;
    const scopedReport = createScopedReporter(report, index);
    const first = entries.findIndex(({ id }) => id === spec.name);
    if (first < index)
      scopedReport(["name"], `"${spec.name}" is already the name of mcp_servers[${first}].`);
    const conflictingId = toolIds.find((id) => id.startsWith(formatMcpToolId(spec.name, "")));
    if (conflictingId !== undefined)
      scopedReport(["name"], `One of its tools could take the id of "${conflictingId}".`);
    if (
      validateEndpointUrl(spec, spec.url, createScopedReporter(scopedReport, "url")) &&
      listUrlPlaceholders(spec.url).length > 0
    ) {
      scopedReport(["url"], "Must not hold a placeholder.");
    }
    validateHeaders(spec, scopedReport);
  }
}
