import type { CallRow } from "@/lib/channels/studio/call-queries";
import { formatPhone } from "@/lib/shared/text/contact-details";

export function formatCallTitle({ channel, direction, number }: CallRow, country: string): string {
  if (channel === "mcp") return "Conversation with an AI assistant";
  const who = number === null ? "an unknown number" : formatPhone(number, country);
  return `Call ${direction === "outbound" ? "to" : "from"} ${who}`;
}
