import { Badge, Switch } from '@mantine/core';
import { IconBuildingStore, IconPencil, IconPlus } from '@tabler/icons-react';
import type { Item } from '../../app/api/contract.ts';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { DeleteButton } from '../../ui/delete-button.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Dotted } from '../../ui/dotted.tsx';
import { Empty } from '../../ui/empty.tsx';
import { formatNumber } from '../../ui/format.ts';
import { Listed } from '../../ui/listed.tsx';
import { Row, Rows } from '../../ui/rows.tsx';
import { Section } from '../../ui/section.tsx';
import { formatPoints } from '../points/balance.ts';
import { ItemForm } from './item-form.tsx';
import { goodsOf, ItemIcon } from './item.tsx';

export function ItemsSection() {
  const empty = (
    <Empty icon={IconBuildingStore} title="The shop is empty">
      Offer upload credit or invites, so that points are worth earning.
    </Empty>
  );
  return (
    <Section
      title="Shop items"
      description="Members see those that are on and in stock. A change leaves earlier purchases as they were."
      actions={
        <DialogButton label="New item" icon={IconPlus} wide>
          {(close) => <ItemForm onDone={close} />}
        </DialogButton>
      }
    >
      <Listed read={useRead('GET /api/admin/shop/items')} empty={empty}>
        {(items) => (
          <Rows>
            {items.map((item) => (
              <ItemRow key={item.id} item={item} />
            ))}
          </Rows>
        )}
      </Listed>
    </Section>
  );
}

function ItemRow({ item }: { item: Item<'GET /api/admin/shop/items'> }) {
  const { id, name, cost, stock, sold, enabled } = item;
  const change = useChange('PATCH /api/admin/shop/items/:id');
  const remove = useChange('DELETE /api/admin/shop/items/:id', { done: `“${name}” is deleted.` });
  return (
    <Row
      picture={<ItemIcon item={item} />}
      title={name}
      badges={
        <>
          {!enabled && <Badge color="gray">Paused</Badge>}
          {stock === 0 && <Badge color="yellow">Sold out</Badge>}
        </>
      }
      detail={
        <Dotted>
          {goodsOf(item)}
          {formatPoints(cost)}
          {`${formatNumber(sold)} sold`}
          {stock && `${formatNumber(stock)} left`}
        </Dotted>
      }
      actions={
        <>
          <Switch
            aria-label={`“${name}” is on sale`}
            checked={enabled}
            onChange={() => change.start({ params: { id }, body: { enabled: !enabled } })}
          />
          <DialogButton label={`Edit “${name}”`} icon={IconPencil} iconOnly wide>
            {(close) => <ItemForm item={item} onDone={close} />}
          </DialogButton>
          <DeleteButton label={`Delete “${name}”`} onConfirm={() => remove.run({ params: { id } })}>
            Those who bought it keep what they got.
          </DeleteButton>
        </>
      }
    />
  );
}
