export const MAIN_HELP = `
Settings come from the environment, then from .env in the current directory.
None is needed to begin. The package's .env.example describes them all.
  PORT, HOST         where to listen (default: 3000, on every address)
  DATA_DIR           where the embedded database is kept (default: ./data)
  DATABASE_URL       a PostgreSQL database to use instead
  DATABASE_CA_CERT   the PEM certificate of that database's private CA
  AUTH_URL           the public address, such as https://book.example.com
  AUTH_SECRET        32 or more characters (default: generated in DATA_DIR)
  OWNER_EMAIL        who becomes the first owner (default: a printed link)
  SMTP_URL           a mail server, with MAIL_FROM (default: set in the browser)
  TRUSTED_PROXIES    how many proxies stand in front of Duebook (default: 0)
  TOOLS_FILE         a YAML file of tools for your own API
  STRIPE_SECRET_KEY  with STRIPE_WEBHOOK_SECRET, to take cards
  LOG_LEVEL          debug, info, warn, error or silent (default: info)

Examples:
  duebook demo
  PORT=8080 duebook start
  duebook backup monday.backup
  DATABASE_URL=postgresql://me@localhost/duebook duebook restore monday.backup
  duebook help restore`;

export const BACKUP_HELP = `
It reads DATABASE_URL if that is set, and otherwise the embedded database in
DATA_DIR. The file holds personal data, so encrypt it or keep it private.
It holds AUTH_SECRET only if Duebook generated it.

Examples:
  duebook backup "duebook-$(date +%F).backup"
  duebook backup-key backup.key
  duebook backup monday.backup --recipient age1...`;

export const RESTORE_HELP = `
It writes to DATABASE_URL if that is set, and otherwise to the embedded database
in DATA_DIR. It loads everything or nothing, and never replaces data. It stops
every autopay, signs every user out and pauses outreach until an owner resumes
it, because the backup lacks later payments, opt-outs and staff changes.

To move to PostgreSQL, stop Duebook, and then:
  duebook backup move.backup
  export DATABASE_URL=postgresql://me@localhost/duebook
  duebook restore --moved move.backup
  duebook start`;
