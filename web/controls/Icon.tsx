// Icons, and buttons that show only an icon.

import type { IconNode } from 'lucide';
import { type ButtonHTMLAttributes, h } from 'preact';

export function Icon({ shape, size = 16 }: { shape: IconNode; size?: number }) {
  return (
    <svg
      class="icon"
      width={size}
      height={size}
      viewBox="0 0 24 24"
      fill="none"
      stroke="currentColor"
      stroke-width="2"
      stroke-linecap="round"
      stroke-linejoin="round"
      aria-hidden="true"
    >
      {shape.map(([tag, attributes]) => h(tag, attributes))}
    </svg>
  );
}

interface IconButtonProps
  extends Pick<ButtonHTMLAttributes, 'onClick' | 'aria-disabled' | 'aria-pressed'> {
  shape: IconNode;
  label: string;
}

export function IconButton({ shape, label, ...rest }: IconButtonProps) {
  return (
    <button type="button" class="quiet icon-only" aria-label={label} title={label} {...rest}>
      <Icon shape={shape} />
    </button>
  );
}
