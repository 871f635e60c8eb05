// A verdict as a word and an icon.

import { Check, CircleDot, CircleDotDashed, type IconNode, X } from 'lucide';
import { Icon } from '../controls/Icon';
import type { Status } from './rows';

const QUESTION_MARK: IconNode = [
  ['path', { d: 'M7 8.5a5 5 0 1 1 7 4.5c-1.3.7-2 1.5-2 3M12 20.5v.1' }],
];

const SHAPES: Record<Status, IconNode> = {
  PROVED: Check,
  REFUTED: X,
  UNDETERMINED: QUESTION_MARK,
  PASSED: Check,
  FAILED: X,
  REACHED: CircleDot,
  'NOT REACHED': CircleDotDashed,
};

export function VerdictBadge({ status }: { status: Status }) {
  return (
    <strong class="badge" data-status={status}>
      <Icon shape={SHAPES[status]} size={14} />
      {status}
    </strong>
  );
}
