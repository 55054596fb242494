import { Contributions } from '../../app/contributions.tsx';
import { type User, useVisit } from '../../app/visit.ts';
import { Page } from '../../ui/page.tsx';

function rankOf({ isAdmin, isModerator, isUploader }: User): string {
  if (isAdmin) return 'an admin';
  if (isModerator) return 'a moderator';
  return isUploader ? 'an uploader' : 'a member';
}

export default function AccountPage() {
  const { user } = useVisit();
  return (
    <Page
      title="Your account"
      description={user && `You are signed in as ${user.username}, ${rankOf(user)}.`}
    >
      <Contributions to="accountPanels" />
    </Page>
  );
}
