import { encode } from 'uqr';

/** Scanners need a light margin, so the code is black on white in dark colours too. */
const MARGIN_MODULES = 4;

export function QrCode({
  text,
  label,
  size = 184,
}: {
  text: string;
  label: string;
  size?: number;
}) {
  const code = encode(text, { ecc: 'M', border: MARGIN_MODULES });
  const squares = code.data.flatMap((row, y) =>
    row.flatMap((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : [])),
  );
  return (
    <svg
      role="img"
      aria-label={label}
      viewBox={`0 0 ${code.size} ${code.size}`}
      width={size}
      height={size}
      style={{
        flex: 'none',
        borderRadius: 12,
        background: 'white',
        border: '1px solid var(--hairline)',
      }}
    >
      <path d={squares.join('')} fill="black" shapeRendering="crispEdges" />
    </svg>
  );
}
