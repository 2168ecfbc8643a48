import { randomBytes } from "node:crypto";
import { expect, type APIRequestContext, type Locator, type Page } from "@playwright/test";

/** The demo derives a user's name from the address, so this user's first name is Robin. */
export function generateEmailAddress() {
  return `robin.${randomBytes(4).toString("hex")}@example.com`;
}

export async function postJson(request: APIRequestContext, path: string, data: object) {
  const response = await request.post(path, { data, headers: { origin: process.env.DEMO_URL! } });
  await expect(response).toBeOK();
  return response.json();
}

/** The demo's one-click sign-in. A browser context shares its cookies with its `request`. */
export async function signIn(request: APIRequestContext, email = generateEmailAddress()) {
  await postJson(request, "/api/demo/sign-in", { email });
}

/** Opens the demo mailbox in a new tab, and returns the newest message to `email`. */
export async function openLatestEmail(page: Page, email: string) {
  const tab = await page.context().newPage();
  await tab.goto("/demo/mail");
  return tab.getByRole("article").filter({ hasText: email }).first();
}

/** Returns the code in a message from `openLatestEmail`, and closes its tab. */
export async function readSignInCode(message: Locator) {
  const code = /code is (\d{8})/i.exec(await message.innerText())![1]!;
  await message.page().close();
  return code;
}
