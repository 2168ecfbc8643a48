import { renderToStaticMarkup } from "react-dom/server";
import { expect, vi } from "vitest";
import { renderBillingScreen } from "@/app/_components/billing/billing-screen";
import { renderResultScreen } from "@/app/_components/result/result-screen";
import { parseInvocationForm } from "@/app/api/runtime/invoke/_parse-invocation-form";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { InvokeInput } from "@/lib/runtime/turn/turn-commands";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { getResultCode } from "@/tests/support/runtime-client";
import { EMAIL } from "../billing/fixtures";
import { test as base } from "./fixtures";

const ACCOUNT_NAME = "Jordan Lee, ending 4321";
const GRANT_CHANGED_ERROR = { code: "TOOL_NOT_AVAILABLE", details: { isGrantChanged: true } };

const test = base
  /** Verifies a second account of the same login, as another tab would. */
  .extend("verifyOtherAccount", ({ openAccount, user }) => async () => {
    await openAccount({ number: "00108765", firstName: "Pat", email: EMAIL });
    expect(await user.verify({ account_last4: "8765", zip: "02139" })).toMatchObject({
      verified: true,
    });
  })
  .extend("getRenderContext", ({ app, db, user, clock }) => async () => {
    const session = await app.runtime.view(user.actor);
    const context = { db, actor: user.actor, now: clock.now() };
    const business = await readSettings(db);
    return { app, actor: user.actor, context, business, session, pending: session.pending };
  })
  .extend("renderBilling", ({ getRenderContext }) => async () => {
    const renderContext = await getRenderContext();
    return renderToStaticMarkup(
      (await renderBillingScreen(renderContext, renderContext.session, null)).content,
    );
  })
  .extend("startAutopay", ({ user, completePayment }) => async () => {
    await user.complete("record_agreement", { plan: "3_payments" });
    await completePayment({ autopay: true });
  });

/** The hidden fields of each form in `html`. */
function parseForms(html: string) {
  return html
    .split("<form")
    .slice(1)
    .map((form) =>
      Object.fromEntries(
        form
          .matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g)
          .map(([, name, value]) => [name, value.replaceAll("&quot;", '"')]),
      ),
    );
}

test("no form of an older billing page acts on an account that was verified later", async ({
  app,
  db,
  user,
  account,
  renderBilling,
  startAutopay,
  verifyOtherAccount,
  onTestFinished,
}) => {
  vi.stubGlobal(Symbol.for("duebook.application"), app);
  onTestFinished(() => void vi.unstubAllGlobals());
  let html = await renderBilling();
  await startAutopay();
  html += await renderBilling();
  await verifyOtherAccount();
  const executionCount = await db.execution.count();

  // The Pay form has its own route and no `tool` field. `pay-form.test.tsx` covers it.
  const forms = parseForms(html).filter(({ tool }) => tool !== undefined);
  expect(new Set(forms.map(({ tool }) => tool))).toEqual(
    new Set([
      "record_agreement",
      "pay",
      "start_autopay",
      "stop_autopay",
      "change_autopay_date",
      "reschedule_installment",
    ]),
  );
  for (const form of forms) {
    const result = await user.send("invoke", InvokeInput.parse(parseInvocationForm(form)));
    expect(result.error, form.tool).toMatchObject(GRANT_CHANGED_ERROR);
  }
  expect(await db.execution.count()).toBe(executionCount);
  expect((await app.runtime.view(user.actor)).pending).toBeNull();
  const links = html.match(/\/tools\/[^"]+/g);
  expect(links.filter((link) => !link.endsWith(`?accountId=${account.id}`))).toEqual([]);
});

test.for(["I want to pay now", "This bill is wrong", "I can't afford this", "3 payments"])(
  "the chat message %j from an older page is rejected",
  async (message, { user, account, verifyOtherAccount }) => {
    const input = { message, expectedGrants: { account: account.id } };
    expect((await user.send("chat", input)).confirmation.preview.account).toBe(ACCOUNT_NAME);
    await verifyOtherAccount();
    expect((await user.send("chat", input)).error).toMatchObject(GRANT_CHANGED_ERROR);
    const unrelated = await user.send("chat", { ...input, message: "Opening hours" });
    expect(getResultCode(unrelated)).toBe("completed");
  },
);

test("an older preview and its retry form do not act on the later account", async ({
  db,
  user,
  account,
  clock,
  getRenderContext,
  verifyOtherAccount,
}) => {
  const preview = await user.invoke("pay", { amount: 20 });
  clock.advance(6 * MINUTE_MS);
  const expired = await user.confirm(preview);
  const screen = await renderResultScreen(expired, await getRenderContext());
  expect(parseForms(renderToStaticMarkup(screen.content))).toMatchObject([
    { tool: "pay", accountId: account.id },
  ]);
  await verifyOtherAccount();
  expect(getResultCode(await user.confirm(preview))).toBe("CONFIRMATION_STALE");
  const retried = await user.send("invoke", expired.error.details.retry);
  const { notice } = await renderResultScreen(retried, await getRenderContext());
  expect(renderToStaticMarkup(notice)).toContain("a different account");
  expect(await db.payment.count()).toBe(0);
});

test("every preview page names its account", async ({ user, startAutopay, getRenderContext }) => {
  async function expectAccountName(tool, input = {}) {
    const preview = await user.invoke(tool, input);
    expect(getResultCode(preview), tool).toBe("needs_confirmation");
    const { content } = await renderResultScreen(preview, await getRenderContext());
    expect(renderToStaticMarkup(content), tool).toContain(ACCOUNT_NAME);
  }
  await expectAccountName("record_agreement", { plan: "full" });
  await startAutopay();
  await expectAccountName("change_autopay_date", { days_after_due: 2 });
  const tools = ["pay", "start_autopay", "stop_autopay", "record_dispute", "request_hardship"];
  for (const tool of [...tools, "request_callback", "stop_contact"]) await expectAccountName(tool);
});
