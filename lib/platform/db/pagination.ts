import { z } from "zod";

export const PAGE_SIZE = 50;

export const PageNumber = z.coerce.number().int().min(1).max(100_000).default(1);

export interface Page<Row> {
  rows: Row[];
  page: number;
  nextPage: number | null;
}

/** Fetches one extra row, which detects a next page without a COUNT. */
export function getPageWindow(page: number): { skip: number; take: number } {
  return { skip: (page - 1) * PAGE_SIZE, take: PAGE_SIZE + 1 };
}

export function toPage<Row>(rows: Row[], page: number): Page<Row> {
  return {
    rows: rows.slice(0, PAGE_SIZE),
    page,
    nextPage: rows.length > PAGE_SIZE ? page + 1 : null,
  };
}

/** The last page of a list that can have any length, which bounds the cost of its OFFSET. */
export const MAX_LIST_PAGE = 100;

export const CappedPageNumber = z.coerce.number().int().min(1).max(MAX_LIST_PAGE).catch(1);
