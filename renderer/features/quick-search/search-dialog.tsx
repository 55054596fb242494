import {
  Box,
  CloseButton,
  Combobox,
  Group,
  Kbd,
  Loader,
  Modal,
  Text,
  TextInput,
  useCombobox,
  VisuallyHidden,
} from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import { type KeyboardEvent, useEffect, useEffectEvent, useState } from 'react';
import { useNavigate } from 'react-router';
import { Failure } from '../../ui/failure.tsx';
import { count } from '../../ui/format.ts';
import { verbatim } from '../../ui/verbatim.ts';
import { optionIdOf, ResultGroups } from './result-groups.tsx';
import { useResults } from './results.ts';

const LIST_ID = 'search-results';
const STEPS = new Map(Object.entries({ ArrowDown: 1, ArrowUp: -1 }));

interface SearchDialogProps {
  onClose: () => void;
  onNavigate: () => void;
}

export default function SearchDialog({ onClose, onNavigate }: SearchDialogProps) {
  const isPhone = useMediaQuery('(max-width: 36em)', false, { getInitialValueInEffect: false });
  const navigate = useNavigate();
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  // The dialog is gone at once, too soon for it to hand the focus back by itself.
  useEffect(() => () => opener?.focus({ preventScroll: true }), [opener]);

  function go(path: string) {
    onClose();
    onNavigate();
    void navigate(path);
  }

  return (
    <Modal.Root
      opened
      onClose={onClose}
      size={620}
      fullScreen={isPhone}
      yOffset="10vh"
      returnFocus={false}
    >
      <Modal.Overlay />
      <Modal.Content aria-label="Search Homeport">
        <SearchBox isPhone={isPhone} onChoose={go} onClose={onClose} />
      </Modal.Content>
    </Modal.Root>
  );
}

interface SearchBoxProps {
  isPhone: boolean;
  onChoose: (path: string) => void;
  onClose: () => void;
}

function SearchBox({ isPhone, onChoose, onClose }: SearchBoxProps) {
  const [typed, setTyped] = useState('');
  const { groups, isSearching, error } = useResults(typed);
  const paths = groups.flatMap(({ items, more_path }) =>
    items.map(({ path }) => path).concat(more_path ?? []),
  );
  const combobox = useCombobox({ opened: true });
  /** Kept by its address, so that it stays when late results arrive above it. */
  const [movedTo, setMovedTo] = useState<string>();
  const current = paths.find((path) => path === movedTo) ?? paths[0];

  // Enter ahead of the answer opens that answer's best match, not the previous one's.
  const [isEnterOwed, setIsEnterOwed] = useState(false);
  const openCurrent = useEffectEvent(() => current && onChoose(current));
  useEffect(() => {
    if (isEnterOwed && !isSearching) openCurrent();
  }, [isEnterOwed, isSearching]);

  useEffect(() => {
    if (current) document.getElementById(optionIdOf(current))?.scrollIntoView({ block: 'nearest' });
  }, [current]);

  function takeKey(event: KeyboardEvent) {
    const step = STEPS.get(event.key);
    if (event.nativeEvent.isComposing || (!step && event.key !== 'Enter')) return;
    event.preventDefault();
    if (step) setMovedTo(paths.at((paths.indexOf(current ?? '') + step) % paths.length));
    else if (current && current === movedTo) onChoose(current);
    else setIsEnterOwed(true);
  }

  return (
    <Combobox store={combobox} onOptionSubmit={onChoose}>
      <Group gap="xs" wrap="nowrap" p="sm">
        <TextInput
          data-autofocus
          role="combobox"
          aria-label="Search"
          aria-expanded={paths.length > 0}
          aria-controls={LIST_ID}
          aria-activedescendant={current && optionIdOf(current)}
          autoComplete="off"
          onKeyDown={takeKey}
          placeholder="Search Homeport"
          enterKeyHint="go"
          {...verbatim}
          maxLength={100}
          size="md"
          flex={1}
          leftSection={isSearching ? <Loader size={16} /> : <IconSearch size={18} />}
          value={typed}
          onChange={({ currentTarget }) => {
            setMovedTo(undefined);
            setIsEnterOwed(false);
            setTyped(currentTarget.value);
          }}
        />

        <CloseButton size="lg" aria-label="Close" onClick={onClose} />
      </Group>
      {error && (
        <Box px="sm" pb="sm">
          <Failure error={error} />
        </Box>
      )}
      <Combobox.Options
        id={LIST_ID}
        aria-label="Results"
        hidden={paths.length === 0}
        px="xs"
        mah={isPhone ? 'calc(100dvh - 4.5rem)' : '55vh'}
        style={{ overflowY: 'auto' }}
      >
        <ResultGroups groups={groups} current={current} />
      </Combobox.Options>
      <div role="status">
        {!isSearching &&
          !error &&
          (paths.length > 0 ? (
            <VisuallyHidden>{count(paths.length, 'result')}</VisuallyHidden>
          ) : (
            <Text size="sm" c="dimmed" ta="center" p="lg">
              Nothing matches “{typed.trim()}”.
            </Text>
          ))}
      </div>
      {!isPhone && (
        <Text size="xs" c="dimmed" px="md" py="sm">
          <Kbd>↑</Kbd> <Kbd>↓</Kbd> choose · <Kbd>Enter</Kbd> open · <Kbd>Ctrl</Kbd> <Kbd>K</Kbd>{' '}
          search from any page
        </Text>
      )}
    </Combobox>
  );
}
