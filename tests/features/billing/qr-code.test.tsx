import { renderToStaticMarkup } from "react-dom/server";
import { encode } from "uqr";
import { expect, test } from "vitest";
import { QrCode } from "@/app/_components/qr-code";

test("the path fills exactly the dark modules", () => {
  const text = "https://example.com/bill/0123456789";
  const { data } = encode(text, { ecc: "M", border: 4 });
  const modules = data.map((row) => row.map(() => false));
  const markup = renderToStaticMarkup(<QrCode text={text} label="QR code" />);
  for (const [, start, y, end] of markup.matchAll(/M(\d+) (\d+)H(\d+)v1H\1z/g))
    modules[Number(y)].fill(true, Number(start), Number(end));
  expect(modules).toEqual(data);
});
