import { MB_BYTES } from '../../../server/platform/units.shared.ts';
import { unlessMalformed } from '../../binary/malformed.ts';
import type { Archive } from '../zip/archive.ts';
import { readEntry } from '../zip/entry-content.ts';
import { readResourceTable, type ResourceTable, type Variant } from './resource-table.ts';
import type { Literal, Value } from './value.ts';

export interface Resolved {
  literal: Literal;
  density: number;
}

/** All that a value can stand for, what suits the default device first. */
export type Resolver = (value: Value) => Resolved[];

const MAX_TABLE_BYTES = 64 * MB_BYTES;

/** Resources looked up for one value, which bounds both the depth and the breadth of references. */
const MAX_LOOKUPS = 20;

/** Resources looked up for one APK. A manifest has a handful of references that matter to us. */
const MAX_TOTAL_LOOKUPS = 200;

const noResources: ResourceTable = () => [];

/** A missing or broken resource table resolves nothing, and is never an error. */
export function openResolver(archive: Archive): Resolver {
  let table: ResourceTable | undefined;
  let totalLookups = 0;

  function variantsOf(resourceId: number): Variant[] {
    totalLookups += 1;
    if (totalLookups > MAX_TOTAL_LOOKUPS) return [];
    const loaded = (table ??= unlessMalformed(
      () => loadTable(archive),
      () => noResources,
    ));
    const variants = unlessMalformed(
      () => loaded(resourceId),
      () => [],
    );
    return variants.sort((one, other) => rankOf(one) - rankOf(other));
  }

  function follow(value: Value, density: number, seen: Set<number>): Resolved[] {
    if (value === null) return [];
    if (typeof value !== 'object') return [{ literal: value, density }];
    if (seen.has(value.resourceId) || seen.size === MAX_LOOKUPS) return [];
    seen.add(value.resourceId);
    return variantsOf(value.resourceId).flatMap((variant) =>
      follow(variant.value, variant.density || density, seen),
    );
  }

  return (value) => follow(value, 0, new Set());
}

function loadTable(archive: Archive): ResourceTable {
  const entry = archive.entries.get('resources.arsc');
  return entry ? readResourceTable(readEntry(archive, entry, MAX_TABLE_BYTES)) : noResources;
}

function rankOf({ isDefault, language }: Variant): number {
  if (isDefault) return 0;
  if (language === '') return 1;
  return language === 'en' ? 2 : 3;
}
