import { addressOf } from '../../app/api/address.ts';
import { Page } from '../../ui/page.tsx';
import { SaveFileButton } from '../../ui/save-file-button.tsx';
import { useFilters } from '../../ui/use-filters.ts';
import { ChooseFiles } from './choose-files.tsx';
import { ImportRun } from './import-run.tsx';

const WORKS_PER_PAGE = 25;

export default function ImportPage() {
  const { values, set, clear, paging } = useFilters(['import'], WORKS_PER_PAGE);
  return (
    <Page
      title="Import and export"
      description="Move your corrections between Homeports, or take them from a Kodi or Jellyfin library."
      actions={
        <SaveFileButton href={addressOf('GET /api/v1/admin/locks/export')}>
          Export locks
        </SaveFileButton>
      }
    >
      {values.import ? (
        <ImportRun key={values.import} id={values.import} paging={paging} onClose={clear} />
      ) : (
        <ChooseFiles onRead={(id) => set({ import: id })} />
      )}
    </Page>
  );
}
