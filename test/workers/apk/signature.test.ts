import { hash } from 'node:crypto';
import { expect, test } from 'vitest';
import { inspectBytes, inspectMade } from '../../support/apks/inspect.ts';
import { makeSigner } from '../../support/apks/make-apk.ts';
import { faultyCases, makeFaultyApk, soundCases } from '../../support/apks/signature-cases.ts';

test.for(soundCases)('%s verifies', async ([, options, schemes, history]) => {
  const { signer = makeSigner(), cosigners = [] } = options;
  expect((await inspectMade(options)).signature).toEqual({
    status: 'verified',
    schemes,
    signer: { sha256: signer.sha256, legacySig: hash('md5', signer.certificate.toString('hex')) },
    lineage: (history ?? [signer]).map(({ sha256 }) => sha256),
    hasMultipleSigners: cosigners.length > 0,
  });
});

test.for(faultyCases)('%s is invalid', async ([, options, words, change]) => {
  const { signature } = await inspectBytes(await makeFaultyApk(options, change));
  expect(signature).toEqual({ status: 'invalid', reason: expect.stringContaining(words) });
  expect(signature.reason).toMatch(/^The APK.*\.$/);
});

test('an unsigned APK is reported as such', async () => {
  expect((await inspectMade({ unsigned: true })).signature).toEqual({ status: 'unsigned' });
});

test('a v3 signer from outside the v3.1 lineage is invalid', async () => {
  const { signature } = await inspectMade({
    minSdk: 28,
    schemes: ['v3', 'v3.1'],
    signer: makeSigner('second', 'ec'),
    rotatedFrom: makeSigner(),
    editPlan: (plan) => (plan.v3[0].signer = makeSigner('third', 'ec')),
  });
  expect(signature.reason).toContain('different keys');
});
