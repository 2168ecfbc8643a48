import type { HttpClient } from "@/tests/support/http-client";
import { createSiteTest } from "@/tests/support/site-fixtures";
import type { EnvVariables } from "@/tests/support/start-process";

/** Returns the `version` of the first form on `/staff/<pagePath>` that posts to `action`. */
export async function readFormVersion(client: HttpClient, pagePath: string, action: string) {
  const { text } = await client.open(`/staff/${pagePath}`);
  const form = text.match(/<form.*?<\/form>/gs)?.find((html) => html.includes(`/${action}"`));
  return /name="version" value="(.+?)"/.exec(form ?? "")?.[1];
}

/** The page that shows the form `name`, or undefined if that form has no version. */
function getFormPagePath(name: string, { id, providerId, connection }: NodeJS.Dict<string>) {
  if (name === "sequence") return "outreach/sequence";
  if (["business", "rules", "limits", "mail", "address"].includes(name)) return `settings/${name}`;
  const schedulePage = providerId ? `providers/${providerId}` : "holidays";
  const page = {
    service: id && `services/${id}`,
    provider: id && `providers/${id}`,
    room: id && `rooms/${id}`,
    colour: "look",
    oidc: "sign-on",
    disconnect: connection === "oidc" ? "sign-on" : "address",
    holiday: schedulePage,
    override: schedulePage,
    "remove-date": schedulePage,
  }[name];
  return page && `settings/${page}`;
}

/** The built site with a signed-in owner. `save` posts a settings form with its page's version. */
export function createOwnerTest(settings?: EnvVariables) {
  return createSiteTest(settings)
    .extend("owner", ({ signIn }) => signIn({ role: "owner" }))
    .extend("getVersion", ({ owner }) => async (name: string, fields = {}) => {
      const pagePath = getFormPagePath(name, fields);
      return pagePath && readFormVersion(owner, pagePath, name);
    })
    .extend(
      "save",
      ({ owner, getVersion }) =>
        async (name: string, fields = {}) =>
          owner.post(`/api/staff/settings/${name}`, {
            version: await getVersion(name, fields),
            ...fields,
          }),
    );
}

export function getInvalidField({ json }) {
  return json.error?.fields?.[0]?.field;
}
