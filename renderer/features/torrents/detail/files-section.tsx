import { Table } from '@mantine/core';
import { useState } from 'react';
import { useRead } from '../../../app/api/use-read.ts';
import { Breakable } from '../../../ui/breakable.tsx';
import { count, formatBytes } from '../../../ui/format.ts';
import { Listed } from '../../../ui/listed.tsx';
import { Section } from '../../../ui/section.tsx';
import type { DetailProps } from '../torrent.ts';

const FILES_PER_PAGE = 10;

export function FilesSection({ torrent: { infoHash: hash, name, fileCount } }: DetailProps) {
  const [page, goTo] = useState(1);
  const query = { limit: FILES_PER_PAGE, offset: (page - 1) * FILES_PER_PAGE };
  const files = useRead('GET /api/torrents/:hash/files', { params: { hash }, query });
  return (
    <Section
      title="Files"
      description={
        fileCount > 1 && <Breakable>{`${count(fileCount, 'file')} in ${name}`}</Breakable>
      }
    >
      <Listed read={files} paging={{ page, query, goTo }} empty={null}>
        {(items) => (
          <Table horizontalSpacing={0} verticalSpacing={6}>
            <Table.Tbody>
              {items.map(({ path, size }, index) => (
                <Table.Tr key={index}>
                  <Table.Th scope="row" fw={400} style={{ overflowWrap: 'anywhere' }}>
                    <Breakable>{path}</Breakable>
                  </Table.Th>
                  <Table.Td c="dimmed" ta="right" pl="md" style={{ whiteSpace: 'nowrap' }}>
                    {formatBytes(size)}
                  </Table.Td>
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
        )}
      </Listed>
    </Section>
  );
}
