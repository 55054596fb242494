import type { z } from 'zod';
import type { errorBody } from '../../../server/platform/http/render-error.ts';

type ErrorBody = Pick<z.output<typeof errorBody>, 'statusCode' | 'code' | 'message' | 'data'>;

/** A call that did not succeed. Its message is fit to show as it is. */
export class ApiError extends Error {
  override readonly name = 'ApiError';
  /** 0 where no answer came. */
  readonly status: number;
  readonly code: string;
  /** What is wrong with each field, by its dotted path. */
  readonly fields: Record<string, string>;

  constructor({ statusCode, code, message, data }: ErrorBody) {
    // A broken upload rule has its key as the message, for programs.
    super(typeof data?.explanation === 'string' ? data.explanation : message);
    this.status = statusCode;
    this.code = code;
    this.fields = (data?.fields ?? {}) as Record<string, string>;
  }
}

export const isErrorBody = (body: unknown): body is ErrorBody =>
  typeof body === 'object' && body !== null && 'code' in body && 'statusCode' in body;

export const hasCode = (error: unknown, code: string) =>
  error instanceof ApiError && error.code === code;

const withoutAnswer = (code: string, message: string) =>
  new ApiError({ statusCode: 0, code, message, data: null });

export const unreachable = () =>
  withoutAnswer('unreachable', 'Homeport did not answer. Check that it is running, and try again.');

export const cancelled = () => withoutAnswer('cancelled', 'Cancelled.');

export const foreignAnswer = (statusCode: number) =>
  new ApiError({
    statusCode,
    code: 'foreign_answer',
    message:
      statusCode === 413
        ? 'A proxy in front of Homeport refused this as too large. Raise its upload limit.'
        : `Something other than Homeport answered, with status ${statusCode}. Check your proxy.`,
    data: null,
  });
