import { defineRoute } from "@/app/_server/define-route";
import { signOut } from "@/lib/platform/auth/sign-in/sign-in";

export const POST = defineRoute({ access: "public" }, async () => {
  await signOut();
  return { json: { signedOut: true }, page: "/" };
});
