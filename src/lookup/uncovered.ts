// Troubles that no page covers. Their messages share statuses and words such as "connect" with the faults.
import { groupsOf } from './words.ts';

const STATUSES = '400|401|403|404|405|409|422|500|502|503';

/** Clues, written as in a page's front matter. */
export const UNCOVERED = [
  // A database, or another protocol with connections, passwords and timeouts of its own.
  'sql|sqlstate|sqlite|sqlite3|sqlalchemy|mysql|pymysql|postgresql|psycopg|psycopg2|asyncpg|jdbc|odbc|database|operationalerror|amqp|smtp|imap|ldap',
  'password authentication|login failed for user|access denied for user|port 5432|port 3306|port 1433|port 6379|port 27017|port 9200|port 9222|port 11434',
  // A tool's own work, and the services that the tool calls.
  `error executing tool|error calling tool|toolerror|tool failed|32603 + ${STATUSES}|status code|api|enoent|no such file|denied|refused`,
  'api error 400|api error 401|api error 403|api error 404|api error 500|apierror|api request failed|api call failed|api returned|axioserror|graphql|bad credentials|accessdeniedexception|not authorized to perform|permission denied for|insufficient permissions|not have permission',
  'invalid api key|incorrect api key|api key not valid|api key is invalid|api key not found',
  '429|too many requests|rate limit|quota|payment required',
  'browsertype|page goto|browser is already|browser has been closed|chromium|puppeteer|devtools|webdriver|addon|allowed directories',
  'connect to|connecting to|connection to|connected to + unity|blender|unreal|godot|editor|chrome|redis|mongodb|neo4j|elasticsearch|qdrant|ollama|daemon|websocket|extension|plugin|bridge',
  'rpc error code|grpc|request failed with status code|fail to query|fail to run query|invalid url',
  // Schemas, arguments, and what a server offers.
  'input schema|inputschema|output schema|outputschema|json schema|invalid schema|schema properties|structured content|structuredcontent|function declarations|anyof|oneof',
  'invalid arguments|input validation|required property|not json serializable',
  'unknown tool|unknown resource|unknown prompt|resource not found|prompt not found|tool names must|too many tools|already registered',
  'resources list|prompts list|resource templates|loading resources|loading prompts|list resources|list prompts + 32601|not found|not supported',
  // The model.
  'invalid request error|badrequesterror|context length|context window|prompt is too long|allowed tokens|token limit|tool use id',
  // The host's settings and permissions.
  'config|configuration|mcp json|settings json|config toml|mcpservers + parse|parsing|syntax|schema|invalid json|not a valid|fail to load|is invalid',
  'fail to parse + mcp servers',
  'enterprise policy|organization policy|by policy|by your administrator|requested permissions|user rejected|user denied|user cancelled|fail to publish',
  // Sign-in that fails after it has started.
  'invalid scope|insufficient scope|state parameter|state mismatch|invalid state|csrf|code verifier|audience|token exchange|client secret|client credentials|consent|keychain|keyring',
  'issuer mismatch|iss parameter|id token|authorization response|authorization code|code challenge|pkce|nonce|invalid signature|signature verification|jwks|iss mismatch|callback server|callback port|oauth callback',
  // The host's sign-in to its own account.
  'oauth session expired and could not be refreshed|please run login',
  // The program's own runtime and network.
  'cancel scope|event loop|already running asyncio|eaddrinuse|address already in use|port is in use|listen eacces',
  'enotfound|eai again|getaddrinfo|no such host|name or service not known|name resolution',
].map(groupsOf);
