// The baseline route. It calls `auth()` with Duebook's configuration, and has none of
// `defineRoute`'s checks, logging or headers.
import { nextAuth } from "@/lib/platform/auth/next-auth";

export async function GET() {
  return Response.json({ id: (await nextAuth.auth())?.user?.id });
}
