import { defineRoute } from "@/app/_server/define-route";
import { getPublicKeySet } from "@/lib/platform/auth/api-token-signer";

/** The keys with which the business's API verifies `auth: { type: session }` tokens. */
export const GET = defineRoute({ access: "public" }, ({ app }) => ({
  json: getPublicKeySet(app.secret),
}));
