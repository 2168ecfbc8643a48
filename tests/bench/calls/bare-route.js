// The baseline route, which only executes SQL.
import pg from "pg";

const pools = new Map();
let next;

/** Stores the statements for the next POST, so that their transfer is not timed. */
export async function PUT(request) {
  const { databaseUrl, statements } = await request.json();
  if (!pools.has(databaseUrl))
    pools.set(databaseUrl, new pg.Pool({ connectionString: databaseUrl }));
  next = { pool: pools.get(databaseUrl), statements };
  return Response.json({});
}

export async function POST(request) {
  await request.json();
  const client = await next.pool.connect();
  try {
    const rowCounts = [];
    for (const { sql, values } of next.statements)
      rowCounts.push((await client.query(sql, values)).rowCount);
    return Response.json({ rowCounts });
  } catch (error) {
    return new Response(error.message, { status: 500 });
  } finally {
    client.release();
  }
}
