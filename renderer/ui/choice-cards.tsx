import { Group, Radio, type RadioGroupProps, Stack, Text } from '@mantine/core';
import classes from './choice-cards.module.css';

interface ChoiceCardsProps extends Omit<RadioGroupProps, 'children'> {
  choices: { value: string; label: string; description: string }[];
}

/** One choice among a few, each of which needs a sentence. */
export function ChoiceCards({ choices, ...group }: ChoiceCardsProps) {
  return (
    <Radio.Group {...group}>
      <Stack gap="xs" mt={group.label ? 6 : 0}>
        {choices.map(({ value, label, description }) => (
          <Radio.Card key={value} value={value} className={classes.card}>
            <Group wrap="nowrap" align="flex-start" gap="sm">
              <Radio.Indicator />
              <div>
                <Text size="sm" fw={600}>
                  {label}
                </Text>
                <Text size="sm" c="dimmed">
                  {description}
                </Text>
              </div>
            </Group>
          </Radio.Card>
        ))}
      </Stack>
    </Radio.Group>
  );
}
