import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { searchWorkspace } from "@/app/staff/_workspace/search-workspace";

const MAX_RESULTS_PER_GROUP = 6;

export const GET = defineRoute(
  { access: "staff", input: z.object({ q: z.string().default("") }) },
  async ({ context, input }) => ({
    json: { groups: await searchWorkspace(context, input.q, MAX_RESULTS_PER_GROUP) },
  }),
);
