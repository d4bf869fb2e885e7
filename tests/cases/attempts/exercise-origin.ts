import { right, wrong } from '../attempt.ts';
import { HARD_CODED, REFUSES_EVERYTHING, SHARES_BETWEEN_REQUESTS } from '../common-attempts.ts';

const CORS = 'app.use(cors({ origin: DASHBOARD }));';
const refusing = (does, caughtBy, condition) => wrong(does, caughtBy, ['origin !== DASHBOARD', condition]);

export default [
  right('has cors refuse', 'before', [
    CORS,
    `app.use(cors({
      origin: (origin, done) =>
        [undefined, DASHBOARD].includes(origin)
          ? done(null, true)
          : done(Object.assign(new Error('Forbidden'), { status: 403 })),
    }));`,
  ]),
  right('looks in a list, after cors', 'before', [
    CORS,
    `${CORS}
    app.use('/mcp', ({ headers: { origin } }, res, next) =>
      !origin || new Set([DASHBOARD]).has(origin) ? next() : res.sendStatus(403));`,
  ]),
  HARD_CODED,
  REFUSES_EVERYTHING,
  SHARES_BETWEEN_REQUESTS,
  refusing('refuses every origin', /The dashboard calls/, 'true'),
  refusing('matches a prefix', /only resembles/, '!origin.startsWith(DASHBOARD)'),
  refusing('matches any part of the dashboard', /example\.co was answered/, '!DASHBOARD.includes(origin)'),
  refusing(
    'matches the host alone',
    /only resembles/,
    "URL.parse(origin)?.hostname !== 'dashboard.example.com'",
  ),
  refusing(
    'leaves the dots of a pattern bare',
    /dashboard-example/,
    '!new RegExp(`^${DASHBOARD}$`).test(origin)',
  ),
  refusing(
    'exempts localhost',
    /localhost\.elsewhere/,
    "origin !== DASHBOARD && !origin.includes('localhost')",
  ),
  refusing(
    'exempts its own address',
    /localhost:3000 was/,
    "origin !== DASHBOARD && origin !== 'http://' + req.get('host')",
  ),
  refusing('exempts null', /from null/, "origin !== DASHBOARD && origin !== 'null'"),
  refusing('guards POST alone', /A GET from/, "origin !== DASHBOARD && req.method === 'POST'"),
  wrong('requires an origin', /send no Origin/, ['origin !== undefined && ', '']),
  wrong('drops cors', /The dashboard calls.*Failed to fetch/, [CORS, '']),
  wrong(
    'forgets to return',
    /the tool ran all the same/,
    ['return res.status(403)', 'res.status(403)'],
    [CORS, ''],
    ['const app = express();', `const app = express().use(express.json()); ${CORS}`],
  ),
  wrong('drops the Host check', /A foreign Host/, ['app.use(localhostHostValidation());', '']),
];
