import { expect, type Page } from "@playwright/test";
import { getSlotButtons } from "./support/booking";
import { test } from "./support/fixtures";
import { listCustomerAppointments } from "./support/records";
import { clickButton, expectScreen, expectTitle, getSummaryValue } from "./support/screen";
import { generateEmailAddress, openLatestEmail, readSignInCode } from "./support/sign-in";

/** Opens the home page, and returns functions that count each click. */
async function createClickCounter(page: Page) {
  await page.goto("/");
  let clickCount = 0;
  const click = (name: string) => (clickCount++, clickButton(page, name));
  return {
    click,
    getClickCount: () => clickCount,
    /** Chooses the last slot, because the first can pass its notice limit during the test. */
    async chooseSlot() {
      clickCount++;
      await page.getByRole("link", { name: "Check-up" }).click();
      await expectTitle(page, "Check-up");
      const time = await getSlotButtons(page).last().innerText();
      await click(time);
      return time;
    },
  };
}

test(
  "a new customer books in 4 clicks and the code, and then again in 3",
  { tag: "@everywhere" },
  async ({ page, db }) => {
    const email = generateEmailAddress();
    const first = await createClickCounter(page);
    const time = await first.chooseSlot();
    await expectScreen(page, "Your details");
    await expect(page.getByRole("main")).toContainText(time);
    await page.getByLabel("Email address").fill(email);
    await page.getByLabel("Your full name").fill("Zoë 山田");
    await page.getByLabel("Phone number").fill("617 555 0142");
    await first.click("Email me a code");

    const code = await readSignInCode(await openLatestEmail(page, email));
    await page.getByLabel("8-digit code").fill(code);
    await page.getByLabel("8-digit code").press("Enter");
    await page.waitForURL("/step");
    await expectScreen(page, "Check and confirm");
    await expect(getSummaryValue(page, "When")).toContainText(time);
    expect(await listCustomerAppointments(db, email)).toEqual([]);
    await first.click("Book this appointment");
    await expectTitle(page, "Your appointment is booked");
    expect(first.getClickCount()).toBe(4);

    const second = await createClickCounter(page);
    await second.chooseSlot();
    await second.click("Book this appointment");
    await expectTitle(page, "Your appointment is booked");
    expect(second.getClickCount()).toBe(3);
    expect(await listCustomerAppointments(db, email)).toMatchObject([
      { person: "Zoë 山田" },
      { person: "Zoë 山田" },
    ]);
  },
);

test("a patient on file chooses a nearby time, and is recognized by date of birth", async ({
  page,
  db,
}) => {
  const email = generateEmailAddress();
  await db.query(
    `INSERT INTO "Person" (id, name, email, "dateOfBirth") VALUES ($1, 'Linda Johnson', $1, '1961-04-12')`,
    [email],
  );
  const { rows } = await db.query(`SELECT id FROM "Service" WHERE name = 'Check-up'`);
  const start = Temporal.Now.instant()
    .add({ hours: 24 * 20 })
    .round("hour")
    .add({ minutes: 1 });
  await page.goto(`/book?service=${rows[0].id}&start=${start.toString()}`);
  await expectScreen(page, "That time is no longer free");
  await clickButton(page, await page.getByRole("main").getByRole("button").first().innerText());

  await page.getByLabel("Email address").fill(email);
  await page.getByLabel("Your full name").fill("Linda M. Johnson");
  await page.getByLabel("Phone number").fill("617 555 0143");
  await clickButton(page, "Email me a code");
  await page
    .getByLabel("8-digit code")
    .fill(await readSignInCode(await openLatestEmail(page, email)));
  await clickButton(page, "Sign in with this code");
  await expectScreen(page, "Confirm your date of birth");
  await page.getByLabel("Date of birth").fill("1961-04-12");
  await clickButton(page, "Continue");
  await expect(getSummaryValue(page, "For")).toHaveText("Linda Johnson");
});
