import { createSeededRandom } from "../../support/seeded-random";

const FIRST_NAMES = ["Ana", "Ben", "Chloé", "Dev", "Erin", "Femi", "Gus", "Hana", "Iván", "Jo"];
const LAST_NAMES = [
  "Ruiz",
  "Ito",
  "O'Hara",
  "Fox",
  "Muñoz",
  "Okoye",
  "Berg",
  "Shah",
  "Young",
  "Li",
];

/** A clean file of about 100 bytes a row plus `paddingLength`, with every number, email and phone different. */
export function generateAccounts(count: number, paddingLength = 0) {
  const random = createSeededRandom(count);
  const getRandomInt = (limit: number) => Math.floor(random() * limit);
  const padNumber = (value: number, width: number) => String(value).padStart(width, "0");
  let totalMinor = 0;
  const lines = Array.from({ length: count }, (_, index) => {
    const amountMinor = 1 + getRandomInt(5000_00);
    totalMinor += amountMinor;
    return [
      padNumber(index + 1, 10),
      FIRST_NAMES[getRandomInt(10)],
      LAST_NAMES[getRandomInt(10)],
      `customer.number.${index}@mail.example.com`,
      `617-${200 + Math.floor(index / 10_000)}-${padNumber(index % 10_000, 4)}`,
      padNumber(1001 + getRandomInt(98_000), 5),
      (amountMinor / 100).toFixed(2),
      "25.00",
      `2026-${padNumber(1 + getRandomInt(12), 2)}-${padNumber(1 + getRandomInt(28), 2)}`,
      ...(paddingLength > 0 ? ["x".repeat(paddingLength)] : []),
    ].join();
  });
  const header =
    "account_number,first_name,last_name,email,phone,zip,balance,minimum_monthly_payment,due_date" +
    (paddingLength > 0 ? ",unused" : "");
  return { bytes: Buffer.from([header, ...lines].join("\n")), totalMinor };
}
