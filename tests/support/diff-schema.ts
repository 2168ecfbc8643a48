import { readFile } from "node:fs/promises";
import path from "node:path";
import { PrismaPg } from "@prisma/adapter-pg";
import { bindMigrationAwareSqlAdapterFactory, ColumnTypeEnum } from "@prisma/driver-adapter-utils";
import { SchemaEngine } from "@prisma/schema-engine-wasm";
import pg from "pg";
import { root } from "@/bin/prepare.mjs";

const schemaPath = path.join(root, "prisma/schema.prisma");

/**
 * Prisma's adapter rejects the "char" columns of the system catalog, which the schema engine reads.
 */
class CatalogAdapter extends PrismaPg {
  override async connect() {
    const adapter = await super.connect();
    const { CHAR, TEXT } = pg.types.builtins;
    const [performIO, queryRaw] = [adapter.performIO.bind(adapter), adapter.queryRaw.bind(adapter)];
    const charColumns = new Set<string>();

    adapter.performIO = async (query) => {
      const result = await performIO(query);
      for (const field of result.fields.filter(({ dataTypeID }) => dataTypeID === CHAR)) {
        charColumns.add(field.name);
        field.dataTypeID = TEXT;
      }
      return result;
    };
    adapter.queryRaw = async (query) => {
      const result = await queryRaw(query);
      result.columnNames.forEach((name, index) => {
        if (charColumns.delete(name)) result.columnTypes[index] = ColumnTypeEnum.Character;
      });
      return result;
    };
    return adapter;
  }
}

/**
 * Returns the SQL that migrates the database at `url` to prisma/schema.prisma, or "" if it matches.
 */
export async function diffSchema(url: string): Promise<string> {
  const content = await readFile(schemaPath, "utf8");
  const files = [{ path: schemaPath, content }];
  const pool = new pg.Pool({ connectionString: url });
  try {
    const engine = await SchemaEngine.new(
      { datamodels: [[schemaPath, content]] },
      () => undefined,
      bindMigrationAwareSqlAdapterFactory(new CatalogAdapter(pool)),
    );
    const { exitCode, stdout } = await engine.diff({
      from: { tag: "schemaDatasource", files, configDir: root },
      to: { tag: "schemaDatamodel", files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    return exitCode === 0 ? "" : (stdout ?? "");
  } finally {
    await pool.end();
  }
}
