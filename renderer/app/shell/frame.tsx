import { AppShell, Burger, Button, Container, Group, UnstyledButton } from '@mantine/core';
import { useDisclosure, useHotkeys } from '@mantine/hooks';
import { lazy, Suspense } from 'react';
import { Link, Outlet, useLocation } from 'react-router';
import { Brand } from '../../ui/brand.tsx';
import { Loading } from '../../ui/loaded.tsx';
import { Contributions } from '../contributions.tsx';
import { signInPath } from '../sign-in-path.ts';
import { offeredPages, useVisit } from '../visit.ts';
import { ColorSchemeButton } from './color-scheme-button.tsx';
import classes from './frame.module.css';
import { Navigation } from './navigation.tsx';
import { NotSetUp } from './notices.tsx';
import { SearchButton } from './search-button.tsx';
import { useFocusOnArrival } from './use-focus-on-arrival.ts';

// Visitors who are not signed in are spared the code of menus.
const AccountMenu = lazy(() => import('./account-menu.tsx'));
const Bell = lazy(() => import('../../features/notifications/inbox/bell.tsx'));
const PauseBanner = lazy(() => import('./pause-banner.tsx'));

/** The header and the navigation around every page that is not standalone. */
export function Frame() {
  const visit = useVisit();
  const here = useLocation();
  const [isMenuOpen, menu] = useDisclosure();
  const content = useFocusOnArrival();
  useHotkeys([['Escape', menu.close, { preventDefault: false }]]);
  if (!visit.site.setup_complete) return <NotSetUp />;

  const hasChoice = offeredPages(visit).length > 1;
  const navbar = { width: 248, breakpoint: 'sm', collapsed: { mobile: !isMenuOpen } };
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
        <Group h="100%" px="md" wrap="nowrap" className={classes.header}>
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
          <UnstyledButton
            component={Link}
            to="/"
            mr="auto"
            className={classes.brand}
            onClick={menu.close}
          >
            <Brand />
          </UnstyledButton>
          <Suspense>{visit.user && <Contributions to="headerItems" />}</Suspense>
          <SearchButton onNavigate={menu.close} />
          <ColorSchemeButton />
          {visit.user ? (
            <Suspense>
              <Bell onNavigate={menu.close} />
              <AccountMenu user={visit.user} onNavigate={menu.close} />
            </Suspense>
          ) : (
            <Button component={Link} to={signInPath(here)} variant="default">
              Sign in
            </Button>
          )}
        </Group>
      </AppShell.Header>
      {hasChoice && (
        <AppShell.Navbar className={classes.navbar} mod={{ open: isMenuOpen }}>
          <Navigation onNavigate={menu.close} />
        </AppShell.Navbar>
      )}
      <AppShell.Main id="content" ref={content} tabIndex={-1} className={classes.content}>
        <Container size={1080} px={{ base: 'md', md: 'xl' }} py={{ base: 'lg', md: 'xl' }}>
          <Suspense>{visit.site.paused && <PauseBanner />}</Suspense>
          <Suspense fallback={<Loading />}>
            <Outlet />
          </Suspense>
        </Container>
      </AppShell.Main>
    </AppShell>
  );
}
