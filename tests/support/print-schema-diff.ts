// `npm run db:diff`: prints the next migration, without Prisma's native engine or a database server.
import { createTestDatabase } from "./database";
import { diffSchema } from "./diff-schema";

const { url, close } = await createTestDatabase();
const sql = await diffSchema(url).finally(close);
if (sql) process.stdout.write(sql);
else console.error("The migrations already match the schema.");
