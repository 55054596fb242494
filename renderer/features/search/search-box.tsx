import { Box, TextInput } from '@mantine/core';
import { IconSearch } from '@tabler/icons-react';
import { useState } from 'react';
import { IconButton } from '../../ui/icon-button.tsx';

interface SearchBoxProps {
  value: string;
  onSearch: (words: string) => void;
}

/** Searches only when asked to: the admin is told of each search that finds nothing. */
export function SearchBox({ value, onSearch }: SearchBoxProps) {
  const [{ base, typed }, setEntry] = useState({ base: value, typed: value });
  // A saved search or a link has changed the filter, and the field follows.
  if (base !== value) setEntry({ base: value, typed: value });
  const search = () => onSearch(typed.trim());

  return (
    <Box
      component="form"
      role="search"
      flex="1 1 18rem"
      onSubmit={(event) => {
        event.preventDefault();
        search();
      }}
    >
      <TextInput
        type="search"
        aria-label="Search torrents"
        placeholder="Search torrents"
        maxLength={200}
        rightSection={<IconButton icon={IconSearch} label="Search" onClick={search} />}
        value={typed}
        onChange={({ currentTarget }) => {
          setEntry({ base, typed: currentTarget.value });
          if (currentTarget.value === '') onSearch('');
        }}
      />
    </Box>
  );
}
