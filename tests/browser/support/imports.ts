import { expect } from "@playwright/test";
import { clickButton, expectScreen } from "./screen";

export async function uploadCsv(page, text: string) {
  const file = { name: "export.csv", mimeType: "text/csv", buffer: Buffer.from(text) };
  await page.getByLabel("File").setInputFiles(file);
  await clickButton(page, "Continue");
}

/** Answers the as-of question with today's date. */
export async function answerAsOfDate(page) {
  await waitForScreen(page, "About this file");
  // A suggested date would let an old file pass as today's.
  const asOfField = page.getByLabel("On what day were its balances true?");
  await expect(asOfField).toHaveValue("");
  await asOfField.fill(await asOfField.getAttribute("max"));
  await clickButton(page, "Continue");
}

/** The page between two steps reloads itself. */
export async function waitForScreen(page, title: string) {
  await page.getByRole("heading", { name: title, exact: true }).waitFor();
  await expectScreen(page, title);
}
