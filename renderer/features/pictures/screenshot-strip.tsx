import { Image, Modal, UnstyledButton } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { App } from '../apps/app.ts';
import classes from './screenshot-strip.module.css';

export type Screenshot = App['screenshots'][number];

interface ScreenshotStripProps {
  screenshots: Screenshot[];
  below?: (screenshot: Screenshot, index: number) => ReactNode;
}

export function ScreenshotStrip({ screenshots, below }: ScreenshotStripProps) {
  const [enlarged, setEnlarged] = useState<number>();
  const nameOf = (index: number) => `Screenshot ${index + 1}`;
  return (
    <>
      <ul className={classes.strip}>
        {screenshots.map((screenshot, index) => (
          <li key={screenshot.id}>
            <UnstyledButton onClick={() => setEnlarged(index)}>
              <img src={screenshot.url} alt={nameOf(index)} loading="lazy" />
            </UnstyledButton>
            {below?.(screenshot, index)}
          </li>
        ))}
      </ul>
      <Modal
        opened={enlarged !== undefined}
        onClose={() => setEnlarged(undefined)}
        title={enlarged !== undefined && nameOf(enlarged)}
        size="auto"
        transitionProps={{ exitDuration: 0 }}
      >
        {enlarged !== undefined && (
          <Image src={screenshots[enlarged]?.url} alt="" mah="78vh" fit="contain" />
        )}
      </Modal>
    </>
  );
}
