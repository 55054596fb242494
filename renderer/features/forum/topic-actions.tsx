import { NativeSelect, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { IconLock, IconLockOpen, IconPencil, IconPin, IconPinnedOff } from '@tabler/icons-react';
import { useNavigate } from 'react-router';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { DeleteButton } from '../../ui/delete-button.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Form } from '../../ui/form.tsx';
import { count } from '../../ui/format.ts';
import { IconButton } from '../../ui/icon-button.tsx';
import { categoryPath, MAX_TITLE_LENGTH, type Thread, useRights } from './forum.ts';

export function TopicActions({ topic }: { topic: Thread }) {
  const { id, categoryId, isPinned, isLocked, postCount } = topic;
  const { isStaff, mayChange } = useRights(topic);
  const navigate = useNavigate();
  const params = { id };
  const pin = useChange('PUT /api/forum/topics/:id/pin');
  const lock = useChange('PUT /api/forum/topics/:id/lock');
  const remove = useChange('DELETE /api/forum/topics/:id', {
    done: 'The topic is deleted.',
    reread: 'later',
  });
  if (!mayChange(topic)) return null;

  return (
    <>
      {isStaff && (
        <>
          <IconButton
            icon={isPinned ? IconPinnedOff : IconPin}
            label={isPinned ? 'Unpin' : 'Pin'}
            onClick={() => pin.start({ params, body: { on: !isPinned } })}
          />
          <IconButton
            icon={isLocked ? IconLockOpen : IconLock}
            label={isLocked ? 'Unlock' : 'Lock'}
            onClick={() => lock.start({ params, body: { on: !isLocked } })}
          />
        </>
      )}
      <DialogButton label={isStaff ? 'Rename or move' : 'Rename'} icon={IconPencil} iconOnly>
        {(close) => <TopicForm topic={topic} onDone={close} />}
      </DialogButton>
      <DeleteButton
        label="Delete the topic"
        onConfirm={() => remove.run({ params }).then(() => navigate(categoryPath(categoryId)))}
      >
        It goes for good, with its {count(postCount, 'post')}.
      </DeleteButton>
    </>
  );
}

function TopicForm({ topic, onDone }: { topic: Thread; onDone: () => void }) {
  const { isStaff } = useRights(topic);
  const categories = useRead('GET /api/forum/categories', { enabled: isStaff }).data?.items;
  const form = useForm({
    initialValues: { title: topic.title, categoryId: String(topic.categoryId) },
    validate: { title: isNotEmpty('Write a title.') },
  });
  const change = useChange('PATCH /api/forum/topics/:id', { form });
  return (
    <Form
      form={form}
      onSubmit={({ title, categoryId }) =>
        change
          .run({ params: { id: topic.id }, body: { title, categoryId: Number(categoryId) } })
          .then(onDone)
      }
      submitLabel="Save"
    >
      <TextInput
        label="Title"
        maxLength={MAX_TITLE_LENGTH}
        dir="auto"
        data-autofocus
        {...form.getInputProps('title')}
      />
      {isStaff && (
        <NativeSelect
          label="Category"
          data={(categories ?? [topic.category]).map(({ id, name }) => ({
            value: String(id),
            label: name,
          }))}
          {...form.getInputProps('categoryId')}
        />
      )}
    </Form>
  );
}
