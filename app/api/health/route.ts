import { defineRoute } from "@/app/_server/define-route";
import { checkDatabaseHealth } from "@/lib/platform/db/check-health";

export const GET = defineRoute(
  {
    access: "public",
    about: {
      summary: "Learn whether this server can reach its database, and whether that has disk space",
    },
  },
  async ({ context }) => {
    await checkDatabaseHealth(context);
    return { json: { status: "ok" } };
  },
);
