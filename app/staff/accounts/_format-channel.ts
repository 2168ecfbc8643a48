import { formatKeyAsLabel } from "@/lib/shared/text/humanize";

export function formatChannel(channel: string): string {
  return channel === "mcp" ? "MCP" : formatKeyAsLabel(channel);
}
