import type { Page } from "@playwright/test";

/** Posts the form that a page would, for a tool or an input that no button offers. */
export async function invokeByForm(page: Page, tool: string, input: object = {}) {
  await page.goto("/");
  const submitted = page.locator("body").evaluate(
    (body, fields) => {
      const form = Object.assign(document.createElement("form"), {
        method: "post",
        action: "/api/runtime/invoke",
      });
      for (const [name, value] of Object.entries(fields)) {
        form.append(Object.assign(document.createElement("input"), { name, value }));
      }
      body.appendChild(form).submit();
    },
    { tool, arguments: JSON.stringify(input) },
  );
  await Promise.all([page.waitForURL("/step"), submitted]);
}
