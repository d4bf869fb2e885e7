// Supplies what programs use and the container's Node may lack.
import { Readable } from 'node:stream';

// The examples check Host and Origin with it. Node has had it since 20.18 and 22.1.
URL.parse ??= (url, base) => (URL.canParse(url, base) ? new URL(url, base) : null);
// The SDK reads a request's body with it, unless the server has parsed that already.
if (!Readable.toWeb) await import('../../worker/kernel/stream.ts');
