import { Stack } from '@mantine/core';
import { IconZoomCheck } from '@tabler/icons-react';
import type { Answer } from '../../app/api/contract.ts';
import { useChange } from '../../app/api/use-change.ts';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Hint } from '../../ui/hint.tsx';
import { Note } from '../../ui/note.tsx';
import { ApkZone } from './apk-zone.tsx';
import { versionName } from './apk.ts';
import { BuildFacts } from './build-facts.tsx';

export function InspectButton() {
  return (
    <DialogButton label="Inspect an APK" icon={IconZoomCheck} variant="default" wide>
      {() => <Inspector />}
    </DialogButton>
  );
}

function Inspector() {
  const inspect = useChange('POST /api/v1/apks/inspect', { reread: 'never' });
  const send = (file: File) => inspect.run({ file }).then(() => null);
  return (
    <Stack>
      <Hint>Homeport reads the file and checks its signature. Nothing is stored.</Hint>
      <ApkZone change={inspect} send={send} />
      {inspect.answer && <Report build={inspect.answer} />}
    </Stack>
  );
}

function Report({ build }: { build: Answer<'POST /api/v1/apks/inspect'> }) {
  const { verified, signature_problem: problem } = build;
  const fault = problem === null ? 'It is unsigned.' : `Its signature does not verify. ${problem}`;
  return (
    <>
      <Note
        warning={!verified}
        title={`${build.label ?? build.package_name} ${versionName(build)}`}
      >
        {verified ? 'Its signature is valid.' : fault}
      </Note>
      <BuildFacts build={build} />
    </>
  );
}
