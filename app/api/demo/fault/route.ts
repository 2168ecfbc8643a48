import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { SampleApiFault, setSampleApiFault } from "@/lib/demo/sample-api/state";
import { getConfig } from "@/lib/platform/config/config";

const Input = z.object({ fault: SampleApiFault, tool: z.string().regex(/^\w+$/).optional() });

/** Injects `fault` into the sample API's next write, and redirects to the form of `tool`. */
export const POST = defineRoute(
  { access: "demo", form: Input },
  async ({ input: { fault, tool } }) => {
    await setSampleApiFault(getConfig().DATA_DIR, fault);
    return { json: { fault }, page: tool ? `/tools/${tool}` : "/demo" };
  },
);
