import { expect } from "vitest";
import { createSiteTest } from "../support/site-fixtures";

createSiteTest()(
  "a new login confirms a date of birth, and staff unlink it",
  async ({ signIn, db }) => {
    const [client, staff] = [await signIn({ name: null }), await signIn({ role: "support" })];
    const { id } = await db.person.create({
      data: { name: "Mia Lee", email: client.user.email, dateOfBirth: "2015-06-07" },
    });
    const getUserId = async () => (await db.person.findUnique({ where: { id } })).userId;
    const profile = { name: "Jordan Lee", phone: "617-555-0142", next: "/appointments" };
    const { location } = await client.submit("/api/profile", profile);
    expect(location).toBe("/confirm-birth-date?next=%2Fappointments");
    const { text } = await client.open(location);
    expect(text).toContain('name="dateOfBirth"');
    expect(text).not.toMatch(/Mia Lee|2015-06-07/);
    expect((await client.open("/appointments")).text).toContain("Confirm the date of birth");
    expect((await client.request("/appointments/APT-22222222")).location).toContain(
      "/confirm-birth",
    );

    const wrong = await client.post("/api/confirm-birth-date", { dateOfBirth: "2001-02-03" });
    expect([wrong.status, await getUserId()]).toEqual([400, null]);
    const answer = { dateOfBirth: "2015-06-07", next: "/appointments" };
    expect((await client.submit("/api/confirm-birth-date", answer)).location).toBe("/appointments");
    expect(await getUserId()).toBe(client.user.id);

    const path = `/staff/people/${id}`;
    expect((await staff.open(path)).text).toContain("Unlink this email address");
    await staff.submit(`/api${path}/unlink`, { version: "1", nonce: "a" });
    expect(await getUserId()).toBeNull();
    expect((await staff.open(path)).text).toContain("Allow sign-in again");
    await staff.submit(`/api${path}/allow-link`, { version: "2", nonce: "b" });
    expect((await staff.open(path)).text).toContain("After they confirm the date of birth");
  },
);
