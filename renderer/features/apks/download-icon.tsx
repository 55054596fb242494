import { ActionIcon, Tooltip } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';

export function DownloadIcon({ url }: { url: string }) {
  return (
    <Tooltip label="Download" openDelay={400}>
      <ActionIcon
        component="a"
        href={url}
        download
        variant="subtle"
        color="gray"
        size={32}
        aria-label="Download"
      >
        <IconDownload size={18} stroke={1.7} />
      </ActionIcon>
    </Tooltip>
  );
}
