import { expect, type Locator, type Page } from "@playwright/test";

const MAX_KEY_PRESS_COUNT = 80;

/** The operations that a scenario performs, each with one device. Text entry always uses keys. */
export interface InputDevice {
  /** Activates a link, a button or a radio button. */
  activate: (control: Locator) => Promise<void>;
  /** Replaces the value of a text field. */
  enterText: (field: Locator, text: string) => Promise<void>;
  /** Selects an option of the open list box or menu. */
  selectOption: (option: Locator) => Promise<void>;
  /** Moves an appointment's card to a slot that is `rowCount` rows below it. */
  moveCard: (card: Locator, slot: Locator, rowCount: number) => Promise<void>;
  /** Presses the keys of `shortcut`, or clicks `control`, which has the same effect. */
  runCommand: (control: Locator, shortcut: string) => Promise<void>;
}

export function createMouse(page: Page): InputDevice {
  return {
    activate: (control) => control.click(),
    async enterText(field, text) {
      await field.click({ clickCount: 3 });
      await page.keyboard.type(text);
    },
    selectOption: (option) => option.click(),
    async moveCard(card, slot) {
      // The same offset in both, so that the card's first row is dropped on the slot.
      const position = { x: 20, y: 6 };
      await card.dragTo(slot, { sourcePosition: position, targetPosition: position, steps: 4 });
    },
    runCommand: (control) => control.click(),
  };
}

/** Runs in the browser. Returns the key that moves focus toward `target`, or null if it has focus. */
function getNavigationKey(target: Element) {
  const focused = document.activeElement!;
  if (focused === target) return null;
  const grid = target.closest("[role=application]");
  const isBefore = target.compareDocumentPosition(focused) & Node.DOCUMENT_POSITION_FOLLOWING;
  if (!grid?.contains(focused) || !focused.matches("[data-key]"))
    return isBefore ? "Shift+Tab" : "Tab";
  if (focused.parentElement === target.parentElement) return isBefore ? "ArrowUp" : "ArrowDown";
  return isBefore ? "ArrowLeft" : "ArrowRight";
}

/** Moves focus to `target` with Tab and the arrow keys. `Locator.focus` would hide a focus trap. */
async function moveFocus(target: Locator) {
  await expect(target).toBeEnabled();
  const element = (await target.elementHandle())!;
  for (let pressCount = 0; pressCount < MAX_KEY_PRESS_COUNT; pressCount++) {
    const key = await element.evaluate(getNavigationKey);
    if (key === null) return;
    await target.page().keyboard.press(key);
  }
  throw new Error(`${String(target)} has no focus after ${MAX_KEY_PRESS_COUNT} key presses.`);
}

export function createKeyboard({ keyboard }: Page): InputDevice {
  return {
    async activate(control) {
      await moveFocus(control);
      await keyboard.press((await control.getAttribute("type")) === "radio" ? "Space" : "Enter");
    },
    async enterText(field, text) {
      await moveFocus(field);
      await keyboard.press("ControlOrMeta+a");
      await keyboard.type(text);
    },
    async selectOption(option) {
      await expect(option).toBeVisible();
      await expect(async () => {
        if (!(await option.getAttribute("data-focused"))) await keyboard.press("ArrowDown");
        await expect(option).toHaveAttribute("data-focused", { timeout: 200 });
      }).toPass({ timeout: 5_000 });
      await keyboard.press("Enter");
    },
    async moveCard(card, _slot, rowCount) {
      await moveFocus(card);
      await keyboard.press("Space");
      for (let index = 0; index < rowCount; index++) await keyboard.press("ArrowDown");
      await keyboard.press("Enter");
    },
    runCommand: (_control, shortcut) => keyboard.type(shortcut),
  };
}

/** Returns a function that gives the number of pointer presses in `page`, across navigations. */
export async function createPointerPressCounter(page: Page) {
  let pressCount = 0;
  await page.exposeFunction("recordPointerPress", () => pressCount++);
  await page.addInitScript(`addEventListener("pointerdown", () => recordPointerPress(), true)`);
  return () => pressCount;
}
