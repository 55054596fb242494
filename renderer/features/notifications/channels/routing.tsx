import { NativeSelect } from '@mantine/core';
import { useState } from 'react';
import type { ChannelType } from '../../../../server/notifications/kinds.shared.ts';
import type { Body } from '../../../app/api/contract.ts';
import { notifyFailure, useChange } from '../../../app/api/use-change.ts';
import { useRead } from '../../../app/api/use-read.ts';
import { Loaded } from '../../../ui/loaded.tsx';
import { Row, Rows } from '../../../ui/rows.tsx';
import { Section } from '../../../ui/section.tsx';
import { titleOf } from '../channel-types.ts';

type Routes = Body<'PUT /api/me/notification-routing'>;

export function Routing({ held }: { held: ChannelType[] }) {
  const save = useChange('PUT /api/me/notification-routing');
  // Saving replaces every route, so a choice builds on those that are still on their way.
  const [unsaved, setUnsaved] = useState<Routes>();

  function choose(body: Routes) {
    setUnsaved(body);
    void save
      .run({ body })
      .catch(notifyFailure)
      .finally(() => setUnsaved((latest) => (latest === body ? undefined : latest)));
  }

  const choices = [
    { value: '', label: 'Inbox only' },
    ...held.map((type) => ({ value: type, label: `Inbox and ${titleOf(type)}` })),
  ];
  return (
    <Section
      title="Tell me when"
      description={held.length > 0 ? 'A choice is saved at once.' : 'Add a channel to choose.'}
    >
      <Loaded read={useRead('GET /api/me/notification-routing')}>
        {({ routing, types }) => (
          <Rows>
            {types.map(({ type, label }) => (
              <Row
                key={type}
                title={`… ${label}`}
                actions={
                  <NativeSelect
                    aria-label={`When ${label}`}
                    data={choices}
                    disabled={held.length === 0}
                    value={(unsaved ?? routing)[type] ?? ''}
                    onChange={({ target }) =>
                      choose({
                        ...(unsaved ?? routing),
                        [type]: held.find((each) => each === target.value) ?? null,
                      })
                    }
                  />
                }
              />
            ))}
          </Rows>
        )}
      </Loaded>
    </Section>
  );
}
