// Fastify's plugins, hooks and route options.
import { Guards } from '../proof/guards.ts';
import { checkMiddleware, checkOptions } from '../proof/middleware.ts';
import { child, children, is, nameOf, type Path } from '../source/syntax.ts';
import { definitionOf, packageNameOf, textOf } from '../source/values.ts';
import { refuseLayer, type Layer } from './layers.ts';

const FASTIFY_PLUGINS = /^@fastify\/(?:cors|helmet|rate-limit|cookie|formbody|sensible|jwt|bearer-auth)#/;
const FASTIFY_HOOKS = /^(?:onRequest|preValidation|preHandler)$/;

export function checkFastifyLayer({ method, handlers: [first, second], call }: Layer, guards: Guards): void {
  if (method === 'register')
    return FASTIFY_PLUGINS.test(packageNameOf(first!)) ? checkOptions(call, guards) : refuseLayer(call);
  const hook = textOf(first) ?? '';
  if (FASTIFY_HOOKS.test(hook) && second) checkMiddleware(second, guards);
  else if (!/^on(?:Close|Ready|Listen|Response|Error)$/.test(hook)) refuseLayer(call);
}

export function checkFastifyOptions(listed: Path[], guards: Guards): void {
  if (listed.length > 1) refuseLayer(listed[1]!);
  for (const options of listed.map((each) => definitionOf(each))) {
    if (!is(options, 'ObjectExpression')) refuseLayer(options);
    for (const entry of children(options, 'properties')) {
      if (!FASTIFY_HOOKS.test(nameOf(entry))) refuseLayer(entry);
      checkMiddleware(is(entry, 'ObjectProperty') ? child(entry, 'value') : entry, guards);
    }
  }
}
