import { renderToStaticMarkup } from "react-dom/server";
import { expect, vi } from "vitest";
import { renderBillingScreen } from "@/app/_components/billing/billing-screen";
import { toCheckoutRedirect } from "@/app/_server/checkout-redirect";
import { PayForm } from "@/app/api/billing/pay/_pay-form";
import { submitPayment } from "@/app/api/billing/pay/_submit-payment";
import { getPathAfterVerification } from "@/app/api/runtime/_verification-return-path";
import { EMAIL } from "../billing/fixtures";
import { test as base, UNCERTAIN_ERROR_CODE } from "./checkout-fixtures";

const CHECKOUT_ORIGIN = "https://checkout.stripe.example";
const STALE_PAGE_RESULT = {
  page: "/step",
  json: {
    error: { code: "TOOL_REJECTED", message: expect.stringContaining("nothing was started") },
  },
};

const test = base
  /** Renders the bill, and returns the fields that its first Pay button submits. */
  .extend("loadPayForm", ({ app, db, user, clock }) => async () => {
    const context = { db, actor: user.actor, now: clock.now() };
    const session = await app.runtime.view(user.actor);
    const { content } = await renderBillingScreen({ app, context }, session, null);
    const html = renderToStaticMarkup(content).split('action="/api/billing/pay"')[1];
    const getValue = (name) =>
      /value="([^"]*)"/
        .exec(new RegExp(`<[^>]*name="${name}"[^>]*>`).exec(html)[0])[1]
        .replaceAll("&quot;", '"');
    return Object.fromEntries(
      ["accountId", "nonce", "payment"].map((name) => [name, getValue(name)]),
    );
  })
  .extend("submitPayForm", ({ app, db, user, clock }, { onCleanup }) => {
    vi.stubGlobal(Symbol.for("duebook.application"), app);
    onCleanup(() => void vi.unstubAllGlobals());
    const { actor } = user;
    return (fields) =>
      submitPayment(
        {
          app,
          actor,
          context: { db, actor, now: clock.now() },
          input: PayForm.parse(fields),
          request: new Request("http://localhost/api/billing/pay"),
        },
        CHECKOUT_ORIGIN,
      );
  })
  .extend(
    "listOpenSessions",
    ({ stripe }) =>
      () =>
        stripe.state.sessions.filter(({ status }) => status === "open"),
  );

test("a double click opens one Checkout Session, and a repeat after paying shows the receipt", async ({
  stripe,
  loadPayForm,
  submitPayForm,
  deliverWebhooks,
}) => {
  const form = await loadPayForm();
  const results = await Promise.all([submitPayForm(form), submitPayForm(form)]);
  expect(stripe.state.sessions).toMatchObject([{ amount_total: 100_00 }]);
  const checkoutPath = `/pay/${stripe.state.sessions[0].id}`;
  expect(results.map(({ page }) => page)).toEqual([checkoutPath, checkoutPath]);

  stripe.completeCheckout(checkoutPath);
  await deliverWebhooks();
  expect((await submitPayForm(form)).page).toBe(
    `/billing/payments/${results[0].json.data.payment}`,
  );
  expect(stripe.state.sessions).toHaveLength(1);
});

test("two tabs leave one payable Checkout Session", async ({
  loadPayForm,
  submitPayForm,
  listOpenSessions,
}) => {
  const forms = [await loadPayForm(), await loadPayForm()];
  await Promise.all(forms.map(submitPayForm));
  expect(listOpenSessions()).toHaveLength(1);
});

test.for([
  ["the whole balance", {}],
  ["one installment", { plan: "3_payments" }],
])(
  "a second tab starts nothing after %s was paid, even before the webhook",
  async ([, agreement], { user, stripe, loadPayForm, submitPayForm }) => {
    if (agreement.plan) await user.complete("record_agreement", agreement);
    const [firstForm, secondForm] = [await loadPayForm(), await loadPayForm()];
    stripe.completeCheckout((await submitPayForm(firstForm)).page);
    expect((await submitPayForm(secondForm)).json.error.code).toBe("TOOL_REJECTED");
    expect(stripe.state.sessions).toHaveLength(1);
  },
);

test("a form starts nothing once its amount exceeds the balance", async ({
  stripe,
  loadPayForm,
  submitPayForm,
  completePayment,
}) => {
  const form = await loadPayForm();
  await completePayment({ amount: 30 });
  expect(await submitPayForm(form)).toMatchObject(STALE_PAGE_RESULT);
  expect(stripe.state.sessions).toHaveLength(1);
});

test("a form starts nothing if its preview or its account differs", async ({
  app,
  db,
  user,
  openAccount,
  loadPayForm,
  submitPayForm,
}) => {
  const form = await loadPayForm();
  const { amount, preview } = JSON.parse(form.payment);
  for (const payment of [
    { amount: 50, preview },
    { amount, preview: { ...preview, toward_plan: "$1.00" } },
  ]) {
    const result = await submitPayForm({ ...form, payment: JSON.stringify(payment) });
    expect(result).toMatchObject(STALE_PAGE_RESULT);
  }
  await openAccount({ number: "00108765", firstName: "Pat", email: EMAIL });
  await user.verify({ account_last4: "8765", zip: "02139" });
  expect((await submitPayForm(form)).json.error.code).toBe("TOOL_NOT_AVAILABLE");
  expect(await db.execution.count({ where: { toolId: "pay" } })).toBe(0);
  expect((await app.runtime.view(user.actor)).pending).toBeNull();
});

test("autopay needs its own confirmation", async ({ user, stripe, loadPayForm, submitPayForm }) => {
  await user.complete("record_agreement", { plan: "3_payments" });
  const { json } = await submitPayForm({ ...(await loadPayForm()), autopay: "true" });
  expect(json.confirmation.preview.autopay).toContain("I authorize");
  expect(stripe.state.sessions).toEqual([]);
});

test("an unknown outcome opens a case", async ({ db, stripe, loadPayForm, submitPayForm }) => {
  const [firstForm, secondForm] = [await loadPayForm(), await loadPayForm()];
  stripe.completeCheckout((await submitPayForm(firstForm)).page);
  stripe.injectFault(/./, "500_before", Infinity);
  const { json, page } = await submitPayForm(secondForm);
  expect(json.error.code).toBe(UNCERTAIN_ERROR_CODE);
  expect(page).toBe(`/checks/${(await db.case.findFirstOrThrow()).reference}`);
});

base.for([
  ["https://checkout.stripe.com/c/pay/cs_1#key", "https://checkout.stripe.com/c/pay/cs_1#key"],
  ["http://localhost:3000/demo/checkout/cs_1", "/demo/checkout/cs_1"],
  ["https://pay.example.com/c/pay/cs_1", null],
])("the redirect to %s is %s", ([url, expected]) => {
  expect(toCheckoutRedirect(url, "http://localhost:3000")).toBe(expected);
});

base.for([
  ["/billing/plans/AGR-1", "/billing", "/billing/plans/AGR-1"],
  ["/billing/payments/1", "/step", "/step?next=%2Fbilling%2Fpayments%2F1"],
  ["/step?next=%2Fbilling%2Fpayments%2F1", "/billing", "/billing/payments/1"],
  ["/tools/record_dispute?accountId=1", "/billing", "/tools/record_dispute"],
  ["/billing?again=1", "/billing", "/billing"],
  ["/step", "/billing", "/billing"],
  ["/step?next=//example.com", "/billing", "/billing"],
])("verification from %s with result path %s leads to %s", ([path, resultPath, expected]) => {
  expect(getPathAfterVerification(`http://localhost${path}`, resultPath)).toBe(expected);
});
