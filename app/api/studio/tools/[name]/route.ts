import { defineRoute } from "@/app/_server/define-route";
import { parseToolArguments } from "@/app/api/studio/_parse-request";
import { findAgentTool } from "@/lib/channels/agent/agent-tool-name";
import { handleStudioToolRequest } from "@/lib/channels/studio/handle-tool-request";
import { authenticateToolRequest } from "@/lib/platform/auth/studio/authenticate-studio";

export const POST = defineRoute(
  {
    access: "credential",
    credential({ app, params, ...sent }) {
      const tool = findAgentTool(app.catalog.tools, String(params.name));
      if (!tool || tool.only === "user") return null;
      const proof = authenticateToolRequest(sent, tool.id, app.clock());
      return proof && { ...proof, tool };
    },
  },
  async ({ services, request, body, proof: { tool, target, ...origin } }) => ({
    json: await handleStudioToolRequest(
      services,
      origin,
      tool,
      await parseToolArguments(request, target, body),
    ),
  }),
);
