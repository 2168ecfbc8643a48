import { defineRoute } from "@/app/_server/define-route";
import { SESSION_ROUTE_DOC } from "./_route-docs";

export const GET = defineRoute(
  { access: "billing", about: SESSION_ROUTE_DOC },
  async ({ app, actor }) => ({
    json: (await app.runtime.view(actor)).result,
  }),
);
