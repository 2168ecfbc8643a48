import { expect, test } from "vitest";
import { parseName, parseNameParts } from "@/lib/features/imports/cells/parse-name";

test.each([
  ["John Smith Jr.", "John", "Smith", "Jr."],
  ["John Smith, Jr.", "John", "Smith", "Jr."],
  ["Smith Jr., John", "John", "Smith", "Jr."],
  ["SMITH,JOHN A III", "JOHN A", "SMITH", "III"],
  ["Smith, John, MD", "John", "Smith", ""],
  ["Jane Doe, MD", "Jane", "Doe", ""],
  ["Jane Doe, DDS, PhD", "Jane", "Doe", ""],
  ["Jane Doe, DO", "Jane", "Doe", ""],
  ["Rivera, Ana DDS", "Ana", "Rivera", ""],
  ["Dr. Jane Doe", "Jane", "Doe", ""],
  ["Doe, Mrs. Jane", "Jane", "Doe", ""],
  ["de la Cruz, Maria", "Maria", "de la Cruz", ""],
  ["Maria de la Cruz", "Maria", "de la Cruz", ""],
  ["Garcia Lopez, Ana Maria", "Ana Maria", "Garcia Lopez", ""],
  ["Robert (Bob) Smith", "Robert", "Smith", ""],
  ['Smith, Robert "Bob"', "Robert", "Smith", ""],
  ["Smith (Jones), Mary", "Mary", "Smith", ""],
  ["Acme Supply, Inc.", "", "Acme Supply, Inc.", ""],
  ["Total Fitness LLC", "", "Total Fitness LLC", ""],
  ["Aaron Judge", "Aaron", "Judge", ""],
  ["Judge, Aaron", "Aaron", "Judge", ""],
  ["Van Nguyen", "Van", "Nguyen", ""],
  ["Le, Anh", "Anh", "Le", ""],
  ["ANH THI DO", "ANH THI", "DO", ""],
  ["Naoki Ii", "Naoki", "Ii", ""],
  ["Garcia Lopez, Ana", "Ana", "Garcia Lopez", ""],
  ["van der Berg, Jan", "Jan", "van der Berg", ""],
  ["Maria de la Cruz, Jr.", "Maria", "de la Cruz", "Jr."],
  ["Cher", "", "Cher", ""],
])("parseName parses %s", (text, firstName, lastName, suffix) => {
  expect(parseName(text)).toEqual({ firstName, lastName, suffix });
});

test.each([
  ["John", "Smith Jr.", "John", "Smith", "Jr."],
  ["John", "Smith, III", "John", "Smith", "III"],
  ["Dr. Jane", "Doe, DDS", "Jane", "Doe", ""],
  ["Robert (Bob)", "van der Berg", "Robert", "van der Berg", ""],
  ["Mary Ann", "Le", "Mary Ann", "Le", ""],
  ["", "Garcia Lopez", "", "Garcia Lopez", ""],
])("parseNameParts parses %s and %s", (firstCell, lastCell, firstName, lastName, suffix) => {
  expect(parseNameParts(firstCell, lastCell)).toEqual({ firstName, lastName, suffix });
});
