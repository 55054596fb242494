import { Contributions } from '../../app/contributions.tsx';
import { useVisit } from '../../app/visit.ts';
import { Page } from '../../ui/page.tsx';

export default function AccountPage() {
  const { user } = useVisit();
  const role = user?.isAdmin
    ? 'an admin'
    : user?.isModerator
      ? 'a moderator'
      : user?.isUploader
        ? 'an uploader'
        : 'a member';
  return (
    <Page
      title="Your account"
      description={`You are signed in as ${user?.username ?? ''}, ${role}.`}
    >
      <Contributions to="accountPanels" />
    </Page>
  );
}
