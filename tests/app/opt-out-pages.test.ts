import { expect } from "vitest";
import { createOptOutToken, getOptOutPath } from "@/lib/features/outreach/opt-out";
import { TEST_AUTH_SECRET } from "../support/server";
import { createSiteTest } from "../support/site-fixtures";

createSiteTest()(
  "a customer opts out by link and undoes it, and staff see and lift what is left",
  async ({ db, signIn, visitor }) => {
    const [customer, owner] = [await signIn(), await signIn({ role: "owner" })];
    const { email } = customer.user;
    const holder = {
      number: "1234",
      last4: "1234",
      firstName: "Jo",
      lastName: "Lee",
      zip: "02139",
    };
    const account = await db.account.create({
      data: { ...holder, email, phone: "+16175550142", claimCode: "code" },
    });
    const accountPath = `/staff/accounts/${account.id}`;
    const countStops = () => db.contactStop.count({ where: { liftedAt: null } });
    const linkPath = getOptOutPath(createOptOutToken(TEST_AUTH_SECRET, account.id, email));

    expect((await visitor.open(linkPath)).text).toContain("autopay continues");
    expect(await countStops()).toBe(0);
    await visitor.post(`/api${linkPath}`, {});
    expect((await visitor.open(linkPath)).text).toContain("Reminders have stopped");
    expect((await owner.open(accountPath)).text).toMatch(/No reminder emails.*No calls/s);

    const { id: stopId } = await db.contactStop.findFirstOrThrow({ where: { channel: "call" } });
    await owner.post(`/api${accountPath}/resume-contact`, { stopId, note: "Asked for calls" });
    expect(await countStops()).toBe(1);

    const [, stopIds] = /name="stopIds" value="([^"]+)"/.exec(
      (await customer.open("/billing/reminders")).text,
    );
    await customer.post("/api/billing/resume-contact", { stopIds });
    expect(await countStops()).toBe(0);
    expect((await customer.open("/billing/reminders?resumed=1")).text).toContain("is undone");

    const charge = { type: "charge", amountMinor: 90_00, description: "Cleaning" };
    await db.ledgerEntry.create({
      data: {
        ...charge,
        accountId: account.id,
        effectiveDate: "2027-01-04",
        recordedAt: new Date(),
        sourceKey: "cleaning",
      },
    });
    expect((await owner.open(`${accountPath}/statement`)).text).toContain("How to pay");
    await owner.post(`/api${accountPath}/holds`, { kind: "bankruptcy", reason: "Filed" });
    expect((await owner.open(`${accountPath}/statement`)).text).not.toContain("How to pay");
  },
);
