import type { Request, Response } from 'express';
import { z } from 'zod';
import type { Actor } from '../actor.ts';
import type { Context } from '../context.ts';
import type { HomeportError } from '../errors.shared.ts';
import type { StagedFile } from '../files/staging.ts';
import type { Access } from './access.ts';
import type { RateLimit } from './rate-limits.ts';

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

/** Writes an answer that is not JSON. `replies.ts` makes them. */
export type Reply = (req: Request, res: Response) => Promise<void> | void;

/** Declares that a route's handler returns a `Reply`. */
interface Produces {
  contentType: string;
}

export const produces = (contentType: string): Produces => ({ contentType });

/** Declares a 204. */
export const noContent = z.void();

/** A multipart body: one file, and text fields. */
export interface UploadSpec {
  /** `file` is always understood too, so that one client fits every upload. */
  fileField: string;
  /** The file may also be sent as the whole body, which is then described as this type. */
  bareType?: string;
  maxBytes: (ctx: Context) => number;
  /** A second, small file that may come along. Its limit also holds for each text field. */
  attachment?: { field: string; maxBytes: number };
  fields: z.ZodObject;
}

/**
 * Receives the upload and lends it to `use`. Until this is called nothing is read, so a handler
 * can turn a caller away before gigabytes arrive.
 */
export type ReceiveUpload<Fields> = <Result>(
  use: (file: StagedFile, fields: Fields, attachment?: Buffer) => Promise<Result>,
) => Promise<Result>;

type Schema = z.ZodType | undefined;
type Parsed<S> = S extends z.ZodType ? z.output<S> : undefined;
type Returned<R> = R extends z.ZodType ? z.input<R> : Reply;

interface RouteRequest<Caller, Params, Query, Body, Fields> {
  ctx: Context;
  actor: Caller;
  params: Params;
  query: Query;
  body: Body;
  receiveUpload: ReceiveUpload<Fields>;
  /** For cookies and headers. Answers are returned, not written. */
  http: { req: Request; res: Response };
}

/** What a route says of itself, whatever it takes and gives. */
interface RouteTerms {
  /** Other paths that answer alike. */
  aliases?: readonly string[];
  summary: string;
  /** Counts changes against this limit in place of the general one, or the route against none. */
  rateLimit?: RateLimit | 'none';
  /** Other names for fields of the query or body, in any case, each with the declared name. */
  synonyms?: Record<string, string>;
  /** Defaults to 200, or 204 with `noContent`. */
  status?: number;
  /** For a client that expects failures in its own protocol, not as our JSON. */
  failure?: (error: HomeportError) => Reply;
}

interface Declaration<
  M extends Method,
  Path extends string,
  Caller extends Actor,
  Params extends z.ZodObject | undefined,
  Query extends z.ZodObject | undefined,
  Body extends Schema,
  Fields extends z.ZodObject | undefined,
  Answer extends z.ZodType | Produces,
> extends RouteTerms {
  method: M;
  path: Path;
  access: Access<Caller>;
  params?: Params;
  query?: Query;
  body?: Body;
  upload?: Omit<UploadSpec, 'fields'> & { fields: Fields };
  /** JSON is passed through its schema, so a field that is not declared cannot leak. */
  response: Answer;
  handle(
    request: RouteRequest<Caller, Parsed<Params>, Parsed<Query>, Parsed<Body>, Parsed<Fields>>,
  ): Promise<Returned<Answer>> | Returned<Answer>;
}

/** What a route takes and gives, as a client sees it. The console's hooks are typed from this. */
interface Contract {
  key: string;
  params: unknown;
  query: unknown;
  body: unknown;
  fields: unknown;
  response: unknown;
}

export interface Route<C extends Contract = Contract> extends RouteTerms {
  method: Method;
  path: string;
  access: Access;
  params?: z.ZodObject;
  query?: z.ZodObject;
  body?: z.ZodType;
  upload?: UploadSpec;
  response: z.ZodType | Produces;
  handle(request: RouteRequest<Actor, unknown, unknown, unknown, unknown>): unknown;
  /** Never set: it only carries the type. */
  contract?: C;
}

/** Declares a route. Validation, the API description and the console's types all come from here. */
export function route<
  M extends Method,
  Path extends string,
  Caller extends Actor,
  Answer extends z.ZodType | Produces,
  Params extends z.ZodObject | undefined = undefined,
  Query extends z.ZodObject | undefined = undefined,
  Body extends Schema = undefined,
  Fields extends z.ZodObject | undefined = undefined,
>(declaration: Declaration<M, Path, Caller, Params, Query, Body, Fields, Answer>) {
  return declaration as Route<{
    key: `${M} ${Path}`;
    params: Parsed<Params>;
    query: Query extends z.ZodType ? ClientFields<Query> : undefined;
    body: Body extends z.ZodType ? z.input<Body> : undefined;
    fields: Fields extends z.ZodType ? ClientFields<Fields> : undefined;
    response: Answer extends z.ZodType ? z.output<Answer> : Blob;
  }>;
}

/** Query and form fields travel as text, so a client may give them as written or as parsed. */
type ClientFields<S extends z.ZodType> = {
  [Key in keyof z.input<S>]: Key extends keyof z.output<S>
    ? z.output<S>[Key] | (unknown extends z.input<S>[Key] ? never : z.input<S>[Key])
    : never;
};

export const isJsonResponse = (response: Route['response']): response is z.ZodType =>
  response instanceof z.ZodType;

export const successStatusOf = ({ status, response }: Route) =>
  status ?? (response === noContent ? 204 : 200);
