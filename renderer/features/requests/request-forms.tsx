import { NativeSelect, TextInput } from '@mantine/core';
import { isInRange, isNotEmpty, useForm } from '@mantine/form';
import { IconPlus } from '@tabler/icons-react';
import { useNavigate } from 'react-router';
import { useChange } from '../../app/api/use-change.ts';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Form } from '../../ui/form.tsx';
import { MarkdownField } from '../../ui/markdown-field.tsx';
import { idValuesOf } from '../linked-works/work.ts';
import { formatPoints } from '../points/balance.ts';
import { PointsInput } from '../points/points-input.tsx';
import { workName } from '../torrents/torrent.ts';
import { useCategoryChoices } from '../torrents/use-category-choices.ts';
import type { RequestProps, UploadRequest } from './request.tsx';
import { type ChosenWork, WorkField } from './work-field.tsx';

type EditProps = RequestProps & { onDone: () => void };

const useWishForm = (request?: UploadRequest, work: ChosenWork | null = request?.work ?? null) =>
  useForm({
    initialValues: {
      title: request?.title ?? (work ? workName(work.title, work.year) : ''),
      categoryId: String(request?.categoryId ?? ''),
      description: request?.description ?? '',
      reward: 0,
      work,
      // Apart from the work, so that an edit keeps those that the catalogue cannot place just now.
      ids: idValuesOf(request ?? work ?? undefined),
    },
    validate: {
      title: isNotEmpty('Say what you are looking for.'),
      categoryId: isNotEmpty('Choose a category.'),
      reward: isNotEmpty('Write a number, which may be 0.'),
    },
  });

function WishFields({ form }: { form: ReturnType<typeof useWishForm> }) {
  const categories = useCategoryChoices();
  return (
    <>
      <TextInput label="Title" maxLength={200} data-autofocus {...form.getInputProps('title')} />
      <NativeSelect
        label="Category"
        description="Only a torrent in it can fill the request."
        data={[{ value: '', label: 'Choose one', disabled: true }, ...categories]}
        {...form.getInputProps('categoryId')}
      />
      <WorkField
        work={form.values.work}
        title={form.values.title}
        categoryId={form.values.categoryId}
        onChange={(work) => form.setValues({ work, ids: idValuesOf(work ?? undefined) })}
      />
      <MarkdownField
        label="Description"
        placeholder="The edition, language or quality that you would accept"
        maxLength={10_000}
        {...form.getInputProps('description')}
      />
    </>
  );
}

export function NewRequestButton({ label, work }: { label: string; work?: ChosenWork }) {
  return (
    <DialogButton label={label} icon={IconPlus} wide>
      {() => <NewRequestForm work={work} />}
    </DialogButton>
  );
}

function NewRequestForm({ work }: { work?: ChosenWork }) {
  const navigate = useNavigate();
  const form = useWishForm(undefined, work);
  const create = useChange('POST /api/requests', { form });
  return (
    <Form
      form={form}
      onSubmit={({ ids, work: _work, ...wish }) =>
        create.run({ body: { ...wish, ...ids } }).then(({ id }) => navigate(`/requests/${id}`))
      }
      submitLabel="Post the request"
    >
      <WishFields form={form} />
      <PointsInput
        label="Reward"
        description="Held from now on, and returned if you cancel."
        {...form.getInputProps('reward')}
      />
    </Form>
  );
}

export function EditRequestForm({ request, onDone }: EditProps) {
  const form = useWishForm(request);
  const edit = useChange('PATCH /api/requests/:id', { form });
  return (
    <Form
      form={form}
      onSubmit={({ title, categoryId, description, ids }) =>
        edit
          .run({ params: { id: request.id }, body: { title, categoryId, description, ...ids } })
          .then(onDone)
      }
      submitLabel="Save"
    >
      <WishFields form={form} />
    </Form>
  );
}

export function RaiseForm({ request: { id, reward }, onDone }: EditProps) {
  const form = useForm({
    initialValues: { reward },
    validate: {
      reward: isInRange({ min: reward + 1 }, `Write more than ${formatPoints(reward)}.`),
    },
  });
  const raise = useChange('PATCH /api/requests/:id', { form });
  return (
    <Form
      form={form}
      onSubmit={(body) => raise.run({ params: { id }, body }).then(onDone)}
      submitLabel="Raise it"
    >
      <PointsInput
        label="New reward"
        description="The difference is held too, and the reward cannot be lowered again."
        data-autofocus
        {...form.getInputProps('reward')}
      />
    </Form>
  );
}
