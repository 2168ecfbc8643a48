import { expect, test } from "vitest";
import { parseVerificationAnswers } from "@/lib/shared/text/message/parse-verification-answers";

test.each([
  "4321 02139",
  "02139, 4321",
  "4321/02139",
  "ends in 4321, zip is oh two one three nine",
  "00104321 and 02139-4307",
  "last four 4321 zip 2139",
  "my zip is 02139 and the last 4 digits are 43 21",
  "02139 is my zip and 4321 is the account",
  "four three two one oh two one three nine",
  "oh two one three nine, four three two one",
  "forty-three twenty-one and zero two one three nine",
  "Oh, it's 4321 and 02139",
  "zip 02139 4321",
  "account and zip are 4321 and 02139",
  "last four and zip: 4321 02139",
])("%s gives both answers", (message) => {
  expect(parseVerificationAnswers(message)).toEqual({ last4: "4321", zip: "02139" });
});

test.each([
  ["4321", { last4: "4321" }],
  ["02139", { zip: "02139" }],
  ["account 54321", { last4: "4321" }],
  ["double five two one", { last4: "5521" }],
])("%s gives one answer", (message, answers) => {
  expect(parseVerificationAnswers(message)).toEqual(answers);
});

test.each([
  "",
  "the second one",
  "$1200",
  "617-555-0142",
  "2027-05-12 at 10:30",
  "June 3, 2027",
  "APT-7K3M9QXD",
  "4242 4242 4242 4242",
])("%j gives none", (message) => {
  expect(parseVerificationAnswers(message)).toEqual({});
});

test.for([
  ["bcdf-2345-ghjk", { statementCode: "BCDF2345GHJK" }],
  ["4321 and 1985-03-04", { last4: "4321", dateOfBirth: "1985-03-04" }],
  ["born 4 March 1985, account 4321", { last4: "4321", dateOfBirth: "1985-03-04" }],
  ["4321, born 2/30/1985", { last4: "4321" }],
  ["account 4321 was paid on 3/4/2026", { last4: "4321" }],
])("%j gives %j", ([message, expected]) => {
  expect(parseVerificationAnswers(message)).toEqual(expected);
});
