import { expect, type Page } from "@playwright/test";
import { chooseTime, openService } from "./support/booking";
import { test } from "./support/fixtures";
import { clickButton, expectScreen, expectTitle, getSummaryValue } from "./support/screen";
import { generateEmailAddress, openLatestEmail, readSignInCode } from "./support/sign-in";

async function submitSignInEmail(page: Page) {
  const email = generateEmailAddress();
  await page.getByLabel("Email address").fill(email);
  await clickButton(page, "Email me a code");
  return { email, mail: await openLatestEmail(page, email) };
}

test(
  "a new customer signs in by code, gives a profile and is back at the service",
  { tag: "@no-js" },
  async ({ page }) => {
    await openService(page, "Cleaning");
    await expectScreen(page, "Cleaning");
    await page.goto(`/sign-in?next=${new URL(page.url()).pathname}`);
    await expectScreen(page, "Sign in");
    const { mail } = await submitSignInEmail(page);
    await expectScreen(mail.page(), "The demo's email");
    const code = await readSignInCode(mail);

    const wrongCode = code === "00000000" ? "11111111" : "00000000";
    await page.getByLabel("8-digit code").fill(wrongCode);
    await clickButton(page, "Sign in with this code");
    await expectScreen(page, "Enter your code");
    await expect(page.getByRole("main").getByRole("alert")).toContainText("That code is wrong");
    await expect(page.getByLabel("8-digit code")).toHaveValue(wrongCode);
    await page.getByLabel("8-digit code").fill(code);
    await clickButton(page, "Sign in with this code");

    await page.getByLabel("Your full name").fill("Zoë 山田");
    await page.getByLabel("Phone number").fill("12");
    await clickButton(page, "Continue");
    await expectScreen(page, "Welcome");
    await expect(page).toHaveTitle(/^Error: /);
    await expect(page.getByLabel("Your full name")).toHaveValue("Zoë 山田");
    await expect(page.getByLabel("Phone number")).toHaveAccessibleDescription(/with its area code/);
    await page.getByLabel("Phone number").fill("617 555 0142");
    await clickButton(page, "Continue");

    await expectTitle(page, "Cleaning");
    await chooseTime(page);
    await expect(getSummaryValue(page, "For")).toHaveText("Zoë 山田");
  },
);

test(
  "the emailed link signs in once, and only when its button is pressed",
  { tag: "@no-js" },
  async ({ page }) => {
    await page.goto("/sign-in");
    const { email, mail } = await submitSignInEmail(page);
    const link = (await mail.getByRole("link").getAttribute("href"))!;
    await mail.page().close();

    await page.goto(link);
    await expectScreen(page, "Finish signing in");
    await expect(page.getByText("Signed in as")).toBeHidden();
    await clickButton(page, "Finish signing in");
    await expect(page.getByText(`Signed in as ${email}`)).toBeVisible();

    await clickButton(page, "Sign out");
    await page.goto(link);
    await clickButton(page, "Finish signing in");
    await expect(page.getByText("That link has been used").first()).toBeVisible();
    await expect(page.getByText("Signed in as")).toBeHidden();
  },
);

test("the demo's one-click sign-in goes on to the page that was asked for", async ({ page }) => {
  await page.goto("/appointments");
  await clickButton(page, "Jordan Lee (customer)");
  await expectScreen(page, "My appointments");
});
