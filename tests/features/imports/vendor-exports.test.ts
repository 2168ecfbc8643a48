// Made-up files in other products' layouts. The business is in America/New_York.
import { expect } from "vitest";
import { listGroupLines, test } from "./fixtures";

/** `expected` has each appointment's person, start in UTC and minutes. */
const APPOINTMENT_EXPORTS = [
  {
    product: "Acuity",
    file: `Start Time,End Time,Timezone,First Name,Last Name,Phone,Email,Type,Calendar,Appointment Price,Paid?,Notes,Date Scheduled,Label,Date Rescheduled,Canceled,Appointment ID
"May 12, 2027 10:00 am","May 12, 2027 10:45 am",America/New_York,Jo,Lee,'+16175550101,jo@example.com,Check-up,Dr. Chen,90.00,no,,2026-03-01,,2026-03-02,,1
"May 12, 2027 1:00 pm","May 12, 2027 1:30 pm",America/New_York,Al,Ray,,,Check-up,Dr. Chen,90.00,no,,2026-03-01,,,canceled,2`,
    expected: ["Jo Lee 05-12T14:00 45"],
  },
  {
    product: "Jane",
    file: `id,location_name,start_at,end_at,patient_guid,patient_number,patient_first_name,patient_preferred_name,patient_last_name,treatment_name,staff_member_name,break,state,booked_at,cancelled_at,archived_at
1,Main,2027-05-12 10:00:00 -0400,2027-05-12 10:30:00 -0400,1-1,11,Joanna,Jo,Lee,Check-up,Dr. Chen,false,booked,2026-03-01 09:00:00 -0500,,
2,Main,2027-05-12 12:00:00 -0400,2027-05-12 13:00:00 -0400,,,,,,,Dr. Chen,true,booked,,,
3,Main,2027-05-12 14:00:00 -0400,2027-05-12 14:30:00 -0400,1-2,12,Al,,Ray,Check-up,Dr. Chen,false,booked,,,2026-03-02 09:00:00 -0500`,
    expected: ["Joanna Lee 05-12T14:00 30"],
  },
  {
    product: "Calendly",
    file: `User Name,Team,Invitee Name,Invitee First Name,Invitee Last Name,Invitee Email,Invitee Time Zone,Text Reminder Number,Event Type Name,Start Date & Time,End Date & Time,Location,Event Created Date & Time,Canceled,Canceled By,Cancellation reason,Marked as No-Show
Dr. Chen,,Jo Lee,,,jo@example.com,Central Time - US & Canada,+1 617-555-0101,Check-up,2027-05-12 02:00 pm,2027-05-12 02:30 pm,,2026-03-01 09:00 am,false,,,No
Dr. Chen,,Al Ray,Al,Ray,al@example.com,Eastern Time - US & Canada,,Check-up,2027-05-12 03:00 pm,2027-05-12 03:30 pm,,2026-03-01 09:00 am,true,Invitee,Sick,No`,
    expected: ["Jo Lee 05-12T18:00 30"],
  },
  {
    product: "Cliniko",
    file: `ID,Starts at,Ends at,Patient ID,Patient,Practitioner,Appointment type,Business,Did not arrive,Cancelled at,Deleted at,Notes
1,2027-05-12 14:00:00 UTC,2027-05-12 14:40:00 UTC,71,Ms Jo Lee,Dr Chen,Check-up,Main,false,,,
2,2027-05-12 15:00:00 UTC,2027-05-12 15:30:00 UTC,72,Al Ray,Dr Chen,Check-up,Main,false,,2026-03-02 10:00:00 UTC,`,
    expected: ["Jo Lee 05-12T14:00 40"],
  },
  {
    product: "OpenEMR report",
    file: `Provider,Date,Time,Patient,ID,Home,Cell,Type,Status
Chen,2027-05-12,09:00,"Lee, Jo",5,617-555-0101,617-555-0102,Check-up,- None
Chen,2027-05-12,10:00,"Ray, Al",6,,,Check-up,x Canceled
Chen,2027-05-12,11:00,"Fox, Di",7,,,Check-up,% Canceled < 24h
Chen,2027-05-12,13:00,"Poe, Ed",8,,,Check-up,* Reminder done`,
    expected: ["Jo Lee 05-12T13:00 30", "Ed Poe 05-12T17:00 30"],
  },
  {
    product: "OpenEMR table",
    file: `pc_eid,pc_pid,fname,lname,pc_catname,provider,pc_eventDate,pc_startTime,pc_endTime,pc_duration,pc_apptstatus
1,5,Jo,Lee,Check-up,Chen,2027-05-12,09:00:00,09:15:00,900,-
2,6,Al,Ray,Check-up,Chen,2027-05-12,10:00:00,10:15:00,900,x`,
    options: { values: { status: { x: "skip" } } },
    expected: ["Jo Lee 05-12T13:00 15"],
  },
  {
    product: "Open Dental",
    file: `AptNum,PatNum,LName,FName,AptStatus,Pattern,Confirmed,Op,ProvNum,AptDateTime,ProcDescript
1,5,Lee,Jo,Scheduled,//XXXXXXXX//,Not Called,1,Chen,5/13/2027 9:00:00 AM,Check-up
2,6,Ray,Al,Broken,//XX//,Not Called,1,Chen,5/13/2027 11:00:00 AM,Check-up
3,7,Fox,Di,UnschedList,//XX//,Not Called,0,Chen,5/13/2027 1:00:00 PM,Check-up
4,8,Poe,Ed,Planned,//XX//,Not Called,0,Chen,1/1/0001 12:00:00 AM,Check-up`,
    options: { values: { status: { Planned: "skip" } } },
    expected: ["Jo Lee 05-13T13:00 60"],
  },
  {
    product: "Dentrix",
    file: `APPOINTMENT LIST
Appt Date,Appt Time,Patient Name,Chart #,Prov,Op,Appt Length,Appt Reason,Status,Home Phone,Work Phone
05/13/2027,2:30p,"Lee, Jo",LE0001,Chen,OP-1,50m,Check-up,FIRM,( ) -,(617)555-0101 x12
05/13/2027,9:00a,"Ray, Al",RA0001,Chen,OP-1,30m,Check-up,<none>,,
Page 1 of 1`,
    expected: ["Al Ray 05-13T13:00 30", "Jo Lee 05-13T18:30 50"],
  },
  {
    product: "Square",
    file: `client_name,client_email,client_phone,status,created_at,start,end,service,staff,location,note_from_client,note_from_business
Jo Lee,jo@example.com,+16175550101,accepted,03/01/2026 9:00 AM,05/13/2027 10:00 AM,05/13/2027 10:30 AM,Check-up (Regular),Chen,Main,,
Al Ray,,,cancelled_by_seller,03/01/2026 9:00 AM,05/13/2027 11:00 AM,05/13/2027 11:30 AM,Check-up (Regular),Chen,Main,,`,
    expected: ["Jo Lee 05-13T14:00 30"],
  },
  {
    product: "OpenEMR table with no end time",
    file: "fname,lname,pc_catname,provider,pc_eventDate,pc_startTime,pc_duration\nJo,Lee,Check-up,Chen,2027-05-12,09:00:00,900",
    expected: ["Jo Lee 05-12T13:00 15"],
  },
  {
    product: "Cliniko with deleted and archived dates",
    file: `Starts at,Patient,Practitioner,Appointment type,Deleted at,Archived at
2027-05-12 14:00:00 UTC,Jo Lee,Chen,Check-up,,
2027-05-12 15:00:00 UTC,Al Ray,Chen,Check-up,,2026-03-02 10:00:00 UTC`,
    expected: ["Jo Lee 05-12T14:00 30"],
  },
  {
    product: "a file whose only 24-hour time is in a later batch",
    file: `Name,Service,Provider,Date,Time
Jo Lee,Check-up,Chen,2027-05-12,02:30
${"Al Ray,Check-up,Chen,2020-05-12,09:00\n".repeat(2_000)}Al Ray,Check-up,Chen,2020-05-12,15:00`,
    options: { overbook: "yes" },
    expected: ["Jo Lee 05-12T06:30 30"],
  },
  {
    product: "a 12-hour file with a 24-hour footer",
    file: "Date,Time,Name,Service,Provider\n2027-05-12,2:30,Jo Lee,Check-up,Chen\nPrinted 2026-03-01 15:04",
    expected: ["Jo Lee 05-12T18:30 30"],
  },
];

const PEOPLE_EXPORTS = [
  {
    product: "Jane",
    file: `Patient Number,First Name,Preferred Name,Last Name,Email,Home Phone,Mobile Phone,Work Phone,Fax Phone,Street Address,Street Address 2,City,Province,Postal,Birth Date,Guardian Name
11,Joanna,Jo,Lee,declined,617-555-0101,617-555-0102,,617-555-0109,1 Elm St,,Toronto,ON,M5V 2T6,1980-02-03,`,
    expected: [
      {
        name: "Joanna Lee",
        chartNumber: "11",
        phone: "+16175550102",
        email: null,
        state: "ON",
        zip: null,
      },
    ],
  },
  {
    product: "Cliniko",
    file: `Patient ID,Title,First name,Last name,Date of birth,Email,Phone numbers,Address 1,City,State,Post code,Emergency contact
71,Ms,Jo,Lee,1980-02-03,jo@example.com,"617-555-0101 (Home), 617-555-0102 (Mobile)",1 Elm St,Boston,MA,02134,Al 617-555-0109`,
    expected: [
      {
        name: "Jo Lee",
        chartNumber: "71",
        phone: "+16175550102",
        street: "1 Elm St",
        zip: "02134",
      },
    ],
  },
  {
    product: "OpenEMR",
    file: `pid,pubpid,title,fname,mname,lname,DOB,street,postal_code,city,state,phone_home,phone_biz,phone_contact,phone_cell,email,status
5,5,Mr.,Al,B,Ray,0000-00-00,1 Elm St,02134,Boston,MA,555-0101,617-555-0103,617-555-0109,,NULL,married`,
    expected: [
      { name: "Al Ray", chartNumber: "5", phone: "+16175550103", dateOfBirth: null, email: null },
    ],
  },
  {
    product: "Dentrix",
    file: `Patient Name,Chart #,Birthdate,Home Phone,Mobile,Guarantor Name,E-Mail
"SMITH JR, JOHN",SM0001,03/14/58,( ) -,(617)555-0101,"SMITH JR, JOHN",
"de la Cruz, María",DE0001,00/00/0000,(617)   -,,,`,
    expected: [
      { name: "JOHN SMITH JR", dateOfBirth: "1958-03-14", phone: "+16175550101" },
      { name: "María de la Cruz", dateOfBirth: null, phone: null },
    ],
  },
  {
    product: "Square",
    file: `Reference ID,First Name,Last Name,Email Address,Phone Number,Nickname,Company Name,Street Address 1,Street Address 2,City,State,Postal Code,Birthday,Memo,Square Customer ID
,Jo,Lee,jo@example.com,'+16175550101,,Acme,1 Elm St,Apt 2,Boston,MA,02134-1234,0000-03-14,,ABC1
,Madonna,,,,,,,,,,,,,ABC2`,
    expected: [
      { name: "Jo Lee", phone: "+16175550101", dateOfBirth: null, street: "1 Elm St, Apt 2" },
      { name: "Madonna" },
    ],
  },
  {
    product: "Acuity",
    file: `First Name,Last Name,Phone,Email,Notes,Days Since Last Appointment,Banned
Jo,Lee,(617) 555-0101,"jo@example.com, al@example.com",,12,N`,
    expected: [{ name: "Jo Lee", phone: "+16175550101" }],
  },
  {
    product: "a file with only a Mobile column",
    file: "Name,Mobile\nJo Lee,617-555-0101",
    expected: [{ phone: "+16175550101" }],
  },
  {
    product: "column.phone beside a Mobile column",
    file: "Name,Reach at,Mobile\nJo Lee,617-555-0101,617-555-0102",
    options: { columns: { phone: "Reach at" } },
    expected: [{ phone: "+16175550101" }],
  },
  {
    product: "column.phone that names the Mobile column",
    file: "Name,Phone,Mobile\nJo Lee,617-555-0101,617-555-0102",
    options: { columns: { phone: "Mobile" } },
    expected: [{ phone: "+16175550102" }],
  },
  {
    product: "column.phone=none with a Mobile column",
    file: "Name,Mobile\nJo Lee,617-555-0101",
    options: { columns: { phone: "none" } },
    expected: [{ phone: null }],
  },
];

async function previewAndRun(files, file, options) {
  const preview = await files.preview(file, options);
  expect(preview).toMatchObject({ errors: [], questions: [] });
  const values = Object.values(preview.values).flatMap((field) => field.values);
  expect(values.filter(({ target }) => target === null)).toEqual([]);
  const report = await files.run(file, options);
  expect(report.effects).toEqual(preview.effects);
  expect(listGroupLines(report.skipped)).toEqual(listGroupLines(preview.skipped));
}

test.for(APPOINTMENT_EXPORTS)(
  "appointments from $product",
  async ({ file, options, expected }, { app: { db }, files }) => {
    await previewAndRun(files, file, { kind: "visits", ...options });
    const appointments = await db.appointment.findMany({
      orderBy: { startsAt: "asc" },
      include: { person: true },
    });
    expect(
      appointments.map(
        ({ person, startsAt, endsAt }) =>
          `${person.name} ${startsAt.toISOString().slice(5, 16)} ${(+endsAt - +startsAt) / 60_000}`,
      ),
    ).toEqual(expected);
  },
);

test.for(PEOPLE_EXPORTS)(
  "people from $product",
  async ({ file, options, expected }, { db, files, owner }) => {
    await previewAndRun(files, file, { kind: "people", ...options });
    const people = await db.person.findMany({
      where: { name: { not: owner.name } },
      orderBy: { name: "asc" },
    });
    expect(people).toMatchObject(expected);
  },
);
