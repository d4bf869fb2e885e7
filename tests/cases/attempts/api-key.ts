import { wrong } from '../attempt.ts';

const COMPARES = /timingSafeEqual\(digest[^]*?`\)\)/;
const SENT = "req.get('authorization')";

export default [
  wrong('accepts any key', /part of the key/, [COMPARES, SENT]),
  wrong('takes the key from the URL too', /in its URL/, [
    COMPARES,
    `req.query.key === API_KEY || ${SENT} === 'Bearer ' + API_KEY`,
  ]),
  wrong('moves the check', /sse was answered 200/, ["app.use('/sse', requireKey);", '']),
  wrong('guards /message too', /same time.*401/, ["app.use('/mcp', ", 'app.use(']),
  wrong('starts with no key', /Bearer undefined/, ['if (!API_KEY)', 'if (false)']),
  wrong('looks for the key inside the header', /longer key/, [COMPARES, `${SENT}?.includes(API_KEY)`]),
  wrong(
    'finds a missing key equal to a missing setting',
    /no API_KEY set.*no key was/,
    ['if (!API_KEY)', 'if (false)'],
    [COMPARES, `${SENT}?.slice(7) === API_KEY`],
  ),
];
