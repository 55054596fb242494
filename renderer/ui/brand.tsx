import { Group, Text } from '@mantine/core';
import logo from '../../resources/icons/homeport.svg';

export function Brand({ size = 28 }: { size?: number }) {
  return (
    <Group gap="xs" wrap="nowrap">
      <img src={logo} alt="" width={size} height={size} />
      <Text span fw={650} fz={size * 0.64}>
        Homeport
      </Text>
    </Group>
  );
}
