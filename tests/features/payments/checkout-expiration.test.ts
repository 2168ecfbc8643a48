import { expect } from "vitest";
import { ImportOptions } from "@/lib/features/imports/import-options";
import { runImport } from "@/lib/features/imports/run-import";
import { test } from "./checkout-fixtures";

test("a link is expired once the balance falls below it, and not before", async ({
  user,
  account,
  post,
  stripe,
  advanceTime,
  getBalance,
}) => {
  const { url } = await user.complete("pay", { amount: 60 });
  await post(account, "payment", 40_00);
  await advanceTime(1);
  expect(stripe.listObjects("checkout.session")).toMatchObject([{ status: "open" }]);
  await post(account, "credit", 1);
  await advanceTime(1);
  expect([stripe.completeCheckout(url), await getBalance()]).toEqual([null, 59_99]);
});

test("an import that clears the balance expires the link", async ({
  db,
  staff,
  clock,
  user,
  stripe,
  advanceTime,
}) => {
  const importBalance = (balanceText) =>
    runImport(
      { db, actor: staff, now: clock.now() },
      {
        kind: "accounts",
        bytes: Buffer.from(`Account,Name,ZIP,Balance\n00104321,Jordan Lee,02139,${balanceText}`),
        options: ImportOptions.parse({}),
      },
    );
  await importBalance(100);
  const { url } = await user.complete("pay", {});
  await importBalance(0);
  await advanceTime(1);
  expect(stripe.completeCheckout(url)).toBeNull();
});

test("a link that cannot be expired becomes a case", async ({
  db,
  user,
  account,
  post,
  stripe,
  advanceTime,
}) => {
  await user.complete("pay", {});
  stripe.injectFault(/expire$/, "500_before");
  await post(account, "payment", 100_00);
  await advanceTime(1);
  expect(await db.case.findMany()).toMatchObject([{ state: "open" }]);
});
