import { connection } from "next/server";
import type { ReactNode } from "react";
import { notFoundScreen } from "./_components/http-error-screens";
import { ScreenView } from "./_components/screen";

/** Next renders this along with every page, so it must not query the database. */
export default async function NotFound(): Promise<ReactNode> {
  // Forces dynamic rendering, so that scripts get the CSP nonce.
  await connection();
  return <ScreenView screen={notFoundScreen} form={null} />;
}
