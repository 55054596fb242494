import { createTheme, type CSSVariablesResolver } from '@mantine/core';

export const theme = createTheme({
  primaryColor: 'harbor',
  primaryShade: 8,
  colors: {
    // prettier-ignore
    harbor: ['#eef8fb', '#dceff5', '#b9dfeb', '#90cbde', '#68b8d1', '#45a2c0', '#2a8cac', '#197b9a', '#0f6a87', '#0b5169'],
    // prettier-ignore
    dark: ['#dde3e7', '#bcc5cb', '#9aa6ae', '#6f7c85', '#37424a', '#2c363d', '#232c32', '#1b2328', '#141a1e', '#0e1316'],
  },
  black: '#17232a',
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  headings: {
    fontWeight: '650',
    sizes: { h1: { fontSize: '1.6rem' }, h2: { fontSize: '1.1rem' }, h3: { fontSize: '0.95rem' } },
  },
  components: {
    Anchor: { defaultProps: { underline: 'always', inherit: true } },
    Badge: { defaultProps: { variant: 'light', tt: 'none', fw: 600, flex: 'none' } },
    Modal: { defaultProps: { closeButtonProps: { 'aria-label': 'Close' } } },
    Notification: { defaultProps: { closeButtonProps: { 'aria-label': 'Dismiss' } } },
    NumberInput: { defaultProps: { hideControls: true, allowDecimal: false } },
    Paper: { defaultProps: { radius: 'lg' } },
    PasswordInput: { defaultProps: { visibilityToggleFocusable: true } },
  },
});

/** Calmer tints than Mantine's own, and text with the contrast that WCAG AA asks for. */
export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--page-background': '#f4f7f8',
    '--hairline': '#e1e7ea',
    '--mantine-color-dimmed': '#586670',
    '--mantine-color-placeholder': '#6b7780',
    '--mantine-color-error': '#b92525',
    '--mantine-color-red-text': '#b92525',
    '--mantine-color-red-light-color': '#a61e1e',
    '--mantine-color-green-light-color': '#1b642a',
    '--mantine-color-yellow-light': '#fdf4d7',
    '--mantine-color-yellow-light-color': '#7a4b00',
  },
  dark: {
    '--page-background': 'var(--mantine-color-dark-8)',
    '--hairline': 'var(--mantine-color-dark-5)',
    '--mantine-color-placeholder': '#8b979f',
    '--mantine-color-error': 'var(--mantine-color-red-4)',
    '--mantine-color-harbor-light': '#123c4c',
    '--mantine-color-gray-light': 'var(--mantine-color-dark-5)',
    '--mantine-color-gray-light-hover': 'var(--mantine-color-dark-4)',
    '--mantine-color-red-light': '#472427',
    '--mantine-color-yellow-light': '#3b331b',
    '--mantine-color-yellow-light-color': 'var(--mantine-color-yellow-3)',
  },
});
