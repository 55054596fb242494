import { type Icon, IconPhotoOff } from '@tabler/icons-react';
import { useState } from 'react';
import classes from './poster.module.css';

interface PosterProps {
  url: string | null | undefined;
  /** Without it, as wide as there is room. */
  width?: number;
  /** For stills, backgrounds and logos, which are shown whole. */
  landscape?: boolean;
  standIn?: Icon;
}

/** The picture of something whose name stands beside it. It keeps its room if it cannot be had. */
export function Poster({ url, width, landscape, standIn: StandIn = IconPhotoOff }: PosterProps) {
  const [brokenUrl, setBrokenUrl] = useState<string>();
  return (
    <div className={classes.poster} data-landscape={landscape} style={{ width }}>
      {url && url !== brokenUrl ? (
        <img src={url} alt="" loading="lazy" onError={() => setBrokenUrl(url)} />
      ) : (
        <StandIn aria-hidden size={width ? 18 : 32} stroke={1.3} />
      )}
    </div>
  );
}
