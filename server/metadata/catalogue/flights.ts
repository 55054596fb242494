import { type Context, inMemory } from '../../platform/context.ts';

const flightsOf = inMemory(() => new Map<string, Promise<unknown>>());

/** Whoever asks for the same while it is under way shares its outcome. */
export function shared<Result>(
  ctx: Context,
  key: string,
  run: () => Promise<Result>,
): Promise<Result> {
  const flights = flightsOf(ctx);
  const flight = flights.get(key) ?? run().finally(() => flights.delete(key));
  flights.set(key, flight);
  return flight as Promise<Result>;
}

export async function landFlights(ctx: Context): Promise<void> {
  await Promise.allSettled(flightsOf(ctx).values());
}
