import { Badge, Button, Group, Paper, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import { useForm } from '@mantine/form';
import { IconBuildingStore } from '@tabler/icons-react';
import { Link } from 'react-router';
import { hasCode } from '../../app/api/api-error.ts';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { useVisit } from '../../app/visit.ts';
import { Card } from '../../ui/card.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Dotted } from '../../ui/dotted.tsx';
import { Empty } from '../../ui/empty.tsx';
import { Form } from '../../ui/form.tsx';
import { formatNumber } from '../../ui/format.ts';
import { Hint } from '../../ui/hint.tsx';
import { Listed } from '../../ui/listed.tsx';
import { Markdown } from '../../ui/markdown.tsx';
import { Page } from '../../ui/page.tsx';
import { Row, Rows } from '../../ui/rows.tsx';
import { Section } from '../../ui/section.tsx';
import { Time } from '../../ui/time.tsx';
import { useFilters } from '../../ui/use-filters.ts';
import { formatPoints, useBalance } from '../points/balance.ts';
import { goodsOf, ItemIcon, type ShopItem } from './item.tsx';

export default function ShopPage() {
  const { user } = useVisit();
  const balance = useBalance();
  const stockIt = (
    <Button component={Link} to="/admin/tracker/economy?tab=shop" variant="default">
      Add an item
    </Button>
  );
  const empty = (
    <Card>
      <Empty icon={IconBuildingStore} title="Nothing is for sale" action={user?.isAdmin && stockIt}>
        Your points keep until there is.
      </Empty>
    </Card>
  );
  return (
    <Page
      title="Shop"
      description={balance !== undefined && `You have ${formatPoints(balance)} to spend.`}
    >
      <Listed read={useRead('GET /api/shop/items')} empty={empty}>
        {(items) => (
          <SimpleGrid
            component="ul"
            type="container"
            cols={{ base: 1, '34rem': 2, '54rem': 3 }}
            m={0}
            p={0}
          >
            {items.map((item) => (
              <ItemCard key={item.id} item={item} lacking={item.cost - (balance ?? item.cost)} />
            ))}
          </SimpleGrid>
        )}
      </Listed>
      <Purchases />
    </Page>
  );
}

function ItemCard({ item, lacking }: { item: ShopItem; lacking: number }) {
  const { name, description, cost, stock } = item;
  return (
    <Paper component="li" withBorder p="md" display="grid">
      <Stack gap="sm" miw={0}>
        <Group wrap="nowrap" gap="sm">
          <ItemIcon item={item} />
          <Stack gap={0} miw={0}>
            <Title order={2}>{name}</Title>
            <Hint>{goodsOf(item)}</Hint>
          </Stack>
        </Group>
        {description && <Markdown>{description}</Markdown>}
        <Group gap="xs" mt="auto">
          <div>
            <Text fw={650}>{cost === 0 ? 'Free' : formatPoints(cost)}</Text>
            {lacking > 0 && (
              <Text size="xs" c="dimmed">
                You need {formatNumber(lacking)} more
              </Text>
            )}
          </div>
          {stock !== null && <Badge color="yellow">{formatNumber(stock)} left</Badge>}
          <Group ml="auto">
            <DialogButton label="Buy" title={`Buy “${name}”?`} disabled={lacking > 0}>
              {(close) => <Checkout item={item} onDone={close} />}
            </DialogButton>
          </Group>
        </Group>
      </Stack>
    </Paper>
  );
}

function Checkout({ item, onDone }: { item: ShopItem; onDone: () => void }) {
  const form = useForm();
  const { refetch } = useRead('GET /api/shop/items');
  const buy = useChange('POST /api/shop/buy', { done: `You got ${goodsOf(item)}.` });

  const submit = () =>
    buy
      .run({ body: { item_id: item.id, cost: item.cost } })
      .then(onDone, async (error: unknown) => {
        // So that the button names the new price, and a second press agrees to it.
        if (hasCode(error, 'price_changed')) await refetch();
        throw error;
      });

  return (
    <Form form={form} onSubmit={submit} submitLabel={`Buy for ${formatPoints(item.cost)}`}>
      <Text size="sm">You get {goodsOf(item)} at once. A purchase cannot be returned.</Text>
    </Form>
  );
}

function Purchases() {
  const { paging } = useFilters([], 10);
  const read = useRead('GET /api/me/purchases', { query: paging.query });
  return (
    <Section title="My purchases">
      <Listed read={read} paging={paging} empty={<Hint>You have bought nothing yet.</Hint>}>
        {(purchases) => (
          <Rows>
            {purchases.map((purchase) => (
              <Row
                key={purchase.id}
                title={purchase.name}
                detail={
                  <Dotted>
                    {goodsOf(purchase)}
                    {formatPoints(purchase.cost)}
                    <Time at={purchase.createdAt} />
                  </Dotted>
                }
              />
            ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}
