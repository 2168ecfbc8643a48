import ICAL from "ical.js";
import { expect } from "vitest";
import {
  archiveResource,
  createCalendarFeed,
  findFeedProvider,
  listConflicts,
  loadConflictDetails,
  loadOwnSchedule,
  renderCalendarFeed,
  revokeCalendarFeed,
} from "@/lib/features/booking";
import { formatInitials } from "@/lib/features/booking/own-schedule/render-calendar-feed";
import {
  changeStaffRole,
  inviteStaff,
  linkProvider,
  listProviderLinks,
  listStaffRoles,
} from "@/lib/features/settings";
import { listStaff } from "@/lib/platform/auth/list-staff";
import { saveSettings } from "@/lib/platform/settings/business-settings";
import { createTestUser } from "@/tests/support/sign-up";
import { TUESDAY } from "./fixtures";
import { test as base } from "./front-desk/fixtures";

/** A provider's login that is linked to Dr. Rivera, and an owner. */
const test = base.extend("team", async ({ app: { db }, clock }) => {
  const owner = { db, now: clock.now(), actor: await createTestUser(db, { role: "owner" }) };
  const provider = { ...owner, actor: await createTestUser(db, { role: "provider" }) };
  const { id: providerId } = await db.provider.findUniqueOrThrow({ where: { name: "Dr. Rivera" } });
  async function setLink(id, newProviderId) {
    const { version } = (await listProviderLinks(owner)).find((link) => link.id === id);
    return linkProvider(owner, { id, providerId: newProviderId, version });
  }
  await setLink(provider.actor.id, providerId);
  return { owner, provider, providerId, setLink };
});

async function createToken({ provider }) {
  return (await createCalendarFeed(provider)).data.token;
}

async function fetchFeed({ owner }, token) {
  const provider = await findFeedProvider(owner, token);
  return provider && renderCalendarFeed({ ...owner }, provider.id);
}

function parseEvents(content) {
  const calendar = new ICAL.Component(ICAL.parse(content));
  return calendar.getAllSubcomponents("vevent").map((component) => new ICAL.Event(component));
}

test("a provider's schedule has only their appointments, with no money or contact details", async ({
  team,
  frontDesk,
}) => {
  const { id } = await frontDesk.book();
  await frontDesk.book({ provider: "Dr. Okafor" });
  await frontDesk.cancel(await frontDesk.book({ time: "11:00" }));
  const dates = { from: TUESDAY, to: TUESDAY };
  const { appointments } = await loadOwnSchedule(team.provider, dates);
  expect(appointments).toMatchObject([{ id, person: { name: "Walk In" } }]);
  expect(JSON.stringify(appointments)).not.toMatch(/Minor|phone|email|staffNotes|reference/i);
  expect(await loadOwnSchedule(team.owner, dates)).toBeNull();
});

test("a provider is not an assignee, and has no front desk context", async ({ team, db }) => {
  expect(await listStaff(db)).toMatchObject([{ id: team.owner.actor.id }]);
  await expect(loadConflictDetails(team.provider, await listConflicts(team.owner))).rejects.toThrow(
    "STAFF_ROLES",
  );
});

test("an invitation as a provider requires a provider that has no login", async ({ team, db }) => {
  const invite = (providerId?) =>
    inviteStaff(team.owner, { email: "new@example.com", role: "provider", providerId });
  const failure = { error: { fields: [{ field: "providerId" }] } };
  expect([await invite(), await invite("unknown"), await invite(team.providerId)]).toMatchObject([
    failure,
    failure,
    failure,
  ]);
  expect(await db.user.count({ where: { email: "new@example.com" } })).toBe(0);
  const { id: providerId } = await db.provider.findUniqueOrThrow({ where: { name: "Dr. Chen" } });
  await invite(providerId);
  expect(await db.user.findUnique({ where: { email: "new@example.com" } })).toMatchObject({
    role: "provider",
    providerId,
  });
});

test("the feed has initials and times only, in a bounded range, until the owner allows names", async ({
  team,
  frontDesk,
  db,
}) => {
  const { id: personId } = await frontDesk.addPerson({ name: "María O'Neil López" });
  const appointment = await frontDesk.book({ personId });
  await db.appointment.update({
    where: { id: appointment.id },
    data: { notes: "Toothache", staffNotes: "Toothache" },
  });
  await frontDesk.book({ provider: "Dr. Okafor" });
  await frontDesk.cancel(await frontDesk.book({ time: "11:00" }));
  expect(await frontDesk.book({ date: "2027-11-02" })).toMatchObject({ status: "booked" });
  const token = await createToken(team);
  const content = await fetchFeed(team, token);
  expect(
    parseEvents(content).map(({ summary, startDate }) => [summary, startDate.toJSDate()]),
  ).toEqual([["M.L.", appointment.startsAt]]);
  for (const text of [
    "María",
    "López",
    "Check-up",
    "Toothache",
    appointment.reference,
    appointment.id,
  ])
    expect(content).not.toContain(text);
  expect(
    JSON.stringify([
      await db.calendarFeed.findMany(),
      await db.domainEvent.findMany({ select: { payload: true } }),
    ]),
  ).not.toContain(token);

  await saveSettings(db, { hasFullNamesInFeeds: true });
  expect(parseEvents(await fetchFeed(team, token))).toMatchObject([
    { summary: "María O'Neil López" },
  ]);
});

test.for([
  ["Cher", "C."],
  ["  jo  (Joey) élan ", "J.É."],
  ["王小明", "王."],
  ["123", ""],
])("the initials of %s are %s", ([name, expected]) => {
  expect(formatInitials(name)).toBe(expected);
});

const REVOCATIONS = {
  revoking: ({ provider }) => revokeCalendarFeed(provider),
  replacing: ({ provider }) => createCalendarFeed(provider),
  async "archiving and restoring the provider"({ owner, providerId: id }) {
    for (const isArchived of [true, false])
      await archiveResource(owner, { kind: "provider", id, isArchived });
  },
  async "unlinking and linking the login"({ provider, providerId, setLink }) {
    for (const id of [null, providerId]) await setLink(provider.actor.id, id);
  },
  async "removing and inviting the login"({ owner, provider: { actor }, providerId }) {
    const { id, version } = (await listStaffRoles(owner)).find((member) => member.id === actor.id);
    await changeStaffRole(owner, { id, version, role: "customer" });
    expect(
      await inviteStaff(owner, { email: actor.email, role: "provider", providerId }),
    ).toMatchObject({ ok: true });
  },
};

test.for(Object.keys(REVOCATIONS))("%s invalidates the feed's token", async (name, { team }) => {
  const token = await createToken(team);
  expect(await fetchFeed(team, token)).toContain("BEGIN:VCALENDAR");
  await REVOCATIONS[name](team);
  expect(await fetchFeed(team, token)).toBeNull();
});

test("a login without a provider cannot create a feed", async ({ team, db }) => {
  expect(await createCalendarFeed(team.owner)).toMatchObject({ ok: false });
  expect(await db.calendarFeed.count()).toBe(0);
});
