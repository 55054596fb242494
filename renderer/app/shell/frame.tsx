import { AppShell, Burger, Container, Group, UnstyledButton } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { Suspense } from 'react';
import { Link, Outlet } from 'react-router';
import { Brand } from '../../ui/brand.tsx';
import { Loading } from '../../ui/loaded.tsx';
import { offeredPages, useVisit } from '../visit.ts';
import { AccountMenu } from './account-menu.tsx';
import { ColorSchemeButton } from './color-scheme-button.tsx';
import classes from './frame.module.css';
import { Navigation } from './navigation.tsx';
import { NotSetUp } from './notices.tsx';

/** The header and the navigation around every page that is not standalone. */
export function Frame() {
  const visit = useVisit();
  const [isMenuOpen, menu] = useDisclosure();
  if (!visit.site.setup_complete) return <NotSetUp />;

  const hasChoice = offeredPages(visit).length > 1;
  const navbar = { width: 232, breakpoint: 'sm', collapsed: { mobile: !isMenuOpen } };
  return (
    <AppShell
      header={{ height: 56 }}
      navbar={hasChoice ? navbar : undefined}
      className={classes.shell}
    >
      <AppShell.Header>
        <a href="#content" className={classes.skip}>
          Skip to the content
        </a>
        <Group h="100%" px="md" gap="xs" wrap="nowrap">
          {hasChoice && (
            <Burger
              opened={isMenuOpen}
              onClick={menu.toggle}
              hiddenFrom="sm"
              size="sm"
              aria-label="Menu"
              aria-expanded={isMenuOpen}
            />
          )}
          <UnstyledButton component={Link} to="/" mr="auto" onClick={menu.close}>
            <Brand />
          </UnstyledButton>
          <ColorSchemeButton />
          <AccountMenu onNavigate={menu.close} />
        </Group>
      </AppShell.Header>
      {hasChoice && (
        <AppShell.Navbar className={classes.navbar} mod={{ open: isMenuOpen }}>
          <Navigation onNavigate={menu.close} />
        </AppShell.Navbar>
      )}
      <AppShell.Main id="content">
        <Container size={1080} px={{ base: 'md', md: 'xl' }} py={{ base: 'lg', md: 'xl' }}>
          <Suspense fallback={<Loading />}>
            <Outlet />
          </Suspense>
        </Container>
      </AppShell.Main>
    </AppShell>
  );
}
