import { NextRequest } from "next/server";
import { defineRoute } from "@/app/_server/define-route";
import { ACCESS_ERRORS } from "@/app/_server/http-errors";
import { readBodyBytes } from "@/app/_server/read-body";
import { nextAuth } from "@/lib/platform/auth/next-auth";

// next-auth's own sign-in routes are not served. /api/sign-in replaces them.

export const GET = defineRoute({ access: "public" }, ({ params, request }) =>
  ["session", "csrf"].includes(String(params.action))
    ? nextAuth.handlers.GET(request)
    : ACCESS_ERRORS.not_found,
);

export const POST = defineRoute({ access: "public" }, async ({ params, request }) => {
  if (String(params.action) !== "signout") return ACCESS_ERRORS.not_found;
  const body = await readBodyBytes(request);
  if ("error" in body) return body;
  const { url, headers } = request;
  return nextAuth.handlers.POST(new NextRequest(url, { method: "POST", headers, body }));
});
