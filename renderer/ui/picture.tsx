import { Avatar } from '@mantine/core';

interface PictureProps {
  url: string | null;
  /** Its initial stands in where there is no picture. */
  name: string;
  size?: number;
}

/** The icon of something whose name stands beside it. */
export function Picture({ url, name, size = 44 }: PictureProps) {
  return (
    <Avatar aria-hidden src={url} alt="" size={size} radius={size * 0.22} color="harbor">
      {/\p{L}|\p{N}/u.exec(name)?.[0].toUpperCase()}
    </Avatar>
  );
}
