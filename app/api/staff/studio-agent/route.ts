import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { createDownloadResponse } from "@/app/_server/download";
import { AGENT_DIRECTIONS } from "@/lib/channels/studio/agent-prompt";
import { exportAgentFile } from "@/lib/channels/studio/build-agent-file";

const Query = z.object({ direction: z.enum(AGENT_DIRECTIONS).default("inbound") });

export const GET = defineRoute(
  { access: "staff", input: Query },
  async ({ app, context, input: { direction } }) => {
    const file = await exportAgentFile(context, app.catalog, direction);
    if (!file.ok) return file;
    const name = direction === "outbound" ? "duebook-outbound" : "duebook";
    return createDownloadResponse(`${name}.studio-agent.json`, "application/json", file.data);
  },
);
