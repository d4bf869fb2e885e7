// What a rehearsal showed. Each sentence is chosen by the evidence for it, and says no more than that.
import { WHY_NOT_STICKY } from '../engine/lab/why.ts';
import type { Baseline } from './alone.ts';
import type { Cause, Evidence } from './evidence.ts';
import type { Plan } from './plan.ts';

export interface Finding {
  text: string;
  /** The troubleshooting page that has the cure. */
  fault?: string;
}

const UNEXPLAINED =
  'this run does not show why. Try --instances 1: if calls still fail, routing is not the cause.';

function whyMisrouted({ setup: { policy } }: Plan): string {
  if (policy === 'client-address')
    return 'One more instance changed the hash, which moved connected clients away from their sessions.';
  return WHY_NOT_STICKY[policy] ?? 'A session lives in one instance, and this balancer does not know which.';
}

function whyProxyFailed({ setup: { event }, idleLimitMs }: Plan): Finding {
  if (event === 'cut-idle')
    return {
      text: `the server sent nothing for ${idleLimitMs / 1000} s, so the proxy gave up. Set --idle-limit to your own proxy’s limit (60 in nginx), since keep-alive comments may come often enough for that.`,
      fault: 'idle-timeout',
    };
  const cure =
    event === 'buffer' ? 'Send X-Accel-Buffering: no with each stream.' : 'Turn buffering off in the proxy.';
  return { text: `the proxy held the stream back in its buffer. ${cure}`, fault: 'proxy-buffering' };
}

/** Completes "3 calls failed: …". */
function explain(cause: Cause, plan: Plan, { crossed }: Evidence): Finding {
  switch (cause) {
    case 'misrouted':
      if (crossed > 0)
        return { text: `other instances accepted a session at other times, so ${UNEXPLAINED}` };
      return {
        text: `a request reached an instance that does not hold the client’s session. ${whyMisrouted(plan)}`,
        fault: 'wrong-instance',
      };
    case 'replaced':
      return {
        text: 'the process that held the client’s session was stopped, and took the session with it.',
        fault: 'stale-session',
      };
    case 'proxy':
      return whyProxyFailed(plan);
    case 'tool':
      return {
        text: 'the request arrived, and the tool itself returned an error. If it keeps state between calls, compare --instances 1.',
      };
    case 'refused':
      return { text: 'the server refused access or limited the rate (401, 403 or 429).' };
    case 'unreachable':
      return { text: 'an instance refused or broke the connection.' };
    case 'own':
      return {
        text: 'the server failed although the request reached the instance that the client began on, so routing is not the cause.',
      };
    case 'unknown':
      return {
        text: UNEXPLAINED,
      };
  }
}

function whatRoutingShowed({ setup }: Plan, { hasSession }: Baseline, { crossed }: Evidence): string {
  if (crossed > 0)
    return hasSession
      ? 'The server issues sessions, and other processes accepted them: the instances share sessions, or ignore the id.'
      : 'The server issues no session id, and a client’s requests succeeded on different instances.';
  if (setup.instances === 1)
    return 'Every client stayed on one instance, so this run says nothing about routing. Try --instances 3.';
  if (setup.policy === 'round-robin')
    return 'No call reached a second instance, so this run says nothing about routing. Try more --calls.';
  return 'Every client stayed on the instance that it began on. To see whether the server depends on that, try --policy round-robin.';
}

function whatEventShowed(
  { setup, idleLimitMs }: Plan,
  { callMs }: Baseline,
  { survived }: Evidence,
): string | undefined {
  switch (setup.event) {
    case 'restart':
    case 'deploy':
      return survived > 0
        ? 'Connected clients went on working after their instance was replaced. No call was in flight at that moment.'
        : 'No client called after its own instance was replaced, so the event was not tested. Try more --calls.';
    case 'cut-idle':
      return callMs > idleLimitMs
        ? 'The server kept each slow call’s connection busy, so the proxy did not cut it.'
        : `A call takes under ${idleLimitMs / 1000} s, so the idle limit was not tested. Give a slower tool with --call.`;
    case 'buffer':
    case 'buffer-always':
      return 'Results got through the buffering proxy. Whether progress arrives on time was not tested.';
    default:
      return undefined;
  }
}

export function verdict(plan: Plan, baseline: Baseline, evidence: Evidence): Finding[] {
  const { fault } = baseline;
  if (fault) {
    const when =
      fault.what === 'call'
        ? `A call${plan.tool ? ` of ${plan.tool.name}` : ''} fails`
        : 'Two clients at once fail';
    return [
      {
        text: `${when} even with one instance and no balancer. Fix that first: until then the counts say nothing about routing. The client was told: ${fault.message}`,
        fault: fault.what === 'second-client' ? 'shared-server' : undefined,
      },
    ];
  }
  if (evidence.causes.size > 0)
    return [...evidence.causes]
      .sort(([, a], [, b]) => b - a)
      .map(([cause, calls]) => {
        const finding = explain(cause, plan, evidence);
        return {
          ...finding,
          text: `${calls.toLocaleString('en')} ${calls === 1 ? 'call' : 'calls'} failed: ${finding.text}`,
        };
      });
  const sentences = [
    'No call failed.',
    whatRoutingShowed(plan, baseline, evidence),
    whatEventShowed(plan, baseline, evidence),
    !plan.tool && 'Tools were only listed, so state that a tool keeps was not tested.',
  ];
  return [{ text: sentences.filter(Boolean).join(' ') }];
}
