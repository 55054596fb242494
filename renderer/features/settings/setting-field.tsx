import { NativeSelect, NumberInput, Switch, TagsInput, Textarea, TextInput } from '@mantine/core';
import type { GetInputPropsReturnType } from '@mantine/form';
import type { Item } from '../../app/api/contract.ts';
import { withUnit } from '../../ui/with-unit.tsx';

export type Setting = Item<'GET /api/v1/admin/settings'>;

export function SettingField({
  setting,
  ...binding
}: { setting: Setting } & GetInputPropsReturnType) {
  const { label, help, unit, placeholder, fixed, variable } = setting;
  const fixedBy = fixed && <b>Fixed by the variable {variable}. </b>;
  const description = (fixed || help) && (
    <>
      {fixedBy}
      {help}
    </>
  );
  const example = placeholder && !fixed ? `e.g. ${placeholder}` : undefined;
  const field = { label, description, placeholder: example, disabled: fixed, ...binding };

  switch (setting.input) {
    case 'switch':
      return <Switch {...field} />;
    case 'number':
      if (fixed && setting.value === 0 && setting.zero) {
        return <TextInput {...field} {...withUnit()} value={setting.zero} />;
      }
      return <NumberInput {...field} {...withUnit(unit)} />;
    case 'text':
      return <TextInput {...field} />;
    case 'paragraph':
      return <Textarea {...field} autosize minRows={2} />;
    case 'select':
      return <NativeSelect {...field} data={setting.choices} />;
    case 'list':
      return <TagsInput {...field} splitChars={[',', ' ']} />;
  }
}
