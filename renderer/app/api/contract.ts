import type { Api } from '../../../server/modules.ts';

/** A route, as `METHOD /path`. */
export type RouteKey = keyof Api;
export type ReadKey = Extract<RouteKey, `GET ${string}`>;

export type Answer<Key extends RouteKey> = Api[Key]['response'];
export type Body<Key extends RouteKey> = Api[Key]['body'];

/** One entry of a route that answers a list. */
export type Item<Key extends RouteKey> =
  Answer<Key> extends { items: (infer Entry)[] } ? Entry : never;

/** Left out where the route takes none, and optional where all of its fields are. */
type Part<Name extends string, Value> = [Value] extends [undefined]
  ? Partial<Record<Name, never>>
  : Record<string, never> extends Value
    ? Partial<Record<Name, Value>>
    : Record<Name, Value>;

/** All that a call of the route carries. */
export type Input<Key extends RouteKey> = Part<'params', Api[Key]['params']> &
  Part<'query', Api[Key]['query']> &
  Part<'body', Api[Key]['body']> &
  Part<'fields', Api[Key]['fields']> &
  Part<'file', Api[Key]['fields'] extends undefined ? undefined : File>;

/** The arguments of a call: none are needed where the route needs nothing. */
export type Arguments<Key extends RouteKey, Options = unknown> =
  Partial<Input<Key>> extends Input<Key>
    ? [input?: Input<Key> & Options]
    : [input: Input<Key> & Options];

type Fields = Record<string, string | string[] | number | boolean | null | undefined>;

/** `Input` as the code that sends it sees it, whatever the route. */
export interface AnyInput {
  params?: Fields;
  query?: Fields;
  body?: unknown;
  fields?: Fields;
  file?: File;
}
