import type { z } from 'zod';
import type { Actor } from '../actor.ts';
import type { Credentials } from '../config.ts';
import type { Context } from '../context.ts';
import type { Tx } from '../database/transaction.ts';

/** A feature's part of the wizard. All parts are applied in one transaction. */
export interface SetupStep<Input extends z.ZodType = z.ZodType> {
  input: Input;
  /** What to answer when nobody is there to ask. */
  unattended(ctx: Context, admin: Credentials): Promise<z.output<Input>> | z.output<Input>;
  apply(tx: Tx, actor: Actor, input: z.output<Input>): Promise<void>;
  /** A line to print after an unattended setup. */
  announce?(input: z.output<Input>): string;
}

export function defineSetupStep<Input extends z.ZodType>(step: SetupStep<Input>): SetupStep<Input> {
  return step;
}
