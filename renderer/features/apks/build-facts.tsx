import { Facts } from '../../ui/facts.tsx';
import { formatBytes, humanize } from '../../ui/format.ts';
import { Fingerprint } from '../keystore/fingerprint.tsx';
import { androidName, type Build, describeRequirement } from './apk.ts';

/** Android's own are put in words. Any other keeps its full name, so that it cannot pass for one. */
function describePermission(name: string): string {
  const [, own] = /^android\.permission\.([A-Z_]+)$/.exec(name) ?? [];
  return own ? humanize(own) : name;
}

export const describePermissions = ({ permissions }: Build) =>
  permissions.map(describePermission).join(', ') || 'None';

/** All that Homeport has read from an APK. */
export function BuildFacts({ build }: { build: Build }) {
  const { target_sdk, signer_sha256, lineage } = build;
  const earlierKeys = lineage.filter((key) => key !== signer_sha256);
  return (
    <Facts
      facts={{
        Package: build.package_name,
        'Version code': build.version_code,
        Size: formatBytes(build.size),
        Needs: describeRequirement(build),
        'Made for': target_sdk !== null && androidName(target_sdk),
        Processors: build.native_code.join(', ') || 'Any',
        Permissions: describePermissions(build),
        Features: build.features.join('\n'),
        Debuggable: build.debuggable && 'Yes',
        'For tests only': build.test_only && 'Yes: Android installs it only through adb.',
        Signatures: build.schemes.join(', '),
        'Signed by': signer_sha256 && <Fingerprint value={signer_sha256} />,
        'Earlier keys':
          earlierKeys.length > 0 &&
          earlierKeys.map((key) => (
            <div key={key}>
              <Fingerprint value={key} />
            </div>
          )),
        'SHA-256': <code style={{ fontSize: 'var(--mantine-font-size-xs)' }}>{build.sha256}</code>,
      }}
    />
  );
}
