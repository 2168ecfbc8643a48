import { defineRoute } from "@/app/_server/define-route";
import { resolveMatchingReviews } from "@/lib/features/imports";

export const POST = defineRoute({ access: "owner" }, async ({ context }) => {
  const result = await resolveMatchingReviews(context);
  return result.ok ? { json: { released: result.data }, page: "/staff/imports/decisions" } : result;
});
