import { expect } from "vitest";
import { getResultCode, stripResultMetadata } from "@/tests/support/runtime-client";
import { APPLE_INPUT, test, UNCERTAIN } from "./fixtures";

const buildInvokeInput = (nonce, input = APPLE_INPUT) => ({
  tool: "deliver",
  arguments: input,
  nonce,
});

test("a form sent twice writes once, and another nonce or value writes again", async ({
  setupShop,
}) => {
  const { user, system } = await setupShop({ confirms: false });
  const results = await Promise.all(
    [1, 2, 3].map(() => user.send("invoke", buildInvokeInput("a"))),
  );
  expect(results.map(getResultCode)).toEqual(Array(3).fill("completed"));
  expect(system.sends).toHaveLength(1);

  await user.send("invoke", buildInvokeInput("b"));
  await user.send("invoke", buildInvokeInput("b", { fruit: "Pear" }));
  expect(system.sends).toHaveLength(3);
});

test("a double click on a choice writes once", async ({ setupShop }) => {
  const { user, system } = await setupShop({ confirms: false });
  const offer = await user.invoke("deliver");
  const clicks = await Promise.all([1, 2].map(() => user.choose(offer, "Pear")));
  expect(clicks.map(getResultCode)).toEqual(["completed", "completed"]);
  expect(getResultCode(await user.choose(offer, "Apple"))).toBe("INPUT_SELECTION_STALE");
  expect(system.sends).toHaveLength(1);
});

test("a lost reply blocks every other form and choice", async ({ setupShop }) => {
  const { user, otherDevice, system } = await setupShop({ confirms: false });
  const offer = await otherDevice.invoke("deliver");
  system.scenario = "reply_lost";
  const lost = await user.invoke("deliver", APPLE_INPUT);
  expect(getResultCode(lost)).toBe(UNCERTAIN);

  expect(stripResultMetadata(await user.send("invoke", buildInvokeInput("a")))).toEqual(
    stripResultMetadata(lost),
  );
  expect(stripResultMetadata(await otherDevice.choose(offer, "Pear"))).toEqual(
    stripResultMetadata(lost),
  );
  expect(system.sends).toHaveLength(1);
});

test("a form sent again after its tool is removed gets the same result", async ({ setupShop }) => {
  const { user, shop, system, startRuntime } = await setupShop({ confirms: false });
  system.scenario = "reply_lost";
  const lost = await user.send("invoke", buildInvokeInput("a"));
  const restarted = startRuntime({ tools: [shop.tools.hours] });
  expect(stripResultMetadata(await restarted.user.send("invoke", buildInvokeInput("a")))).toEqual(
    stripResultMetadata(lost),
  );
});

test("a write rebuilt after a failure is previewed before it is sent", async ({ setupShop }) => {
  const { user, system } = await setupShop({ confirms: false });
  system.scenario = "sold_out";
  expect(getResultCode(await user.send("invoke", buildInvokeInput("a")))).toMatch(/^needs_/);
  expect(system.sends).toHaveLength(1);
});
