// Shows the dialog that is open.

import type { ComponentType } from 'preact';
import { classroom } from '../state/classroom';
import { type DialogName, dialog } from '../state/screen';
import { Constraints } from './Constraints';
import { Gallery } from './Gallery';
import { Help } from './Help';
import { OptionsDialog } from './OptionsDialog';
import { Primer } from './Primer';
import { Share } from './Share';
import { WhyDialog } from './WhyDialog';
import { WrongVerdict } from './WrongVerdict';

function Classroom() {
  const Loaded = classroom.value?.Classroom;
  return Loaded ? <Loaded /> : null;
}

const DIALOGS: Record<DialogName, ComponentType> = {
  gallery: Gallery,
  options: OptionsDialog,
  share: Share,
  help: Help,
  primer: Primer,
  why: WhyDialog,
  constraints: Constraints,
  'wrong-verdict': WrongVerdict,
  classroom: Classroom,
};

export function Dialogs() {
  const Open = dialog.value && DIALOGS[dialog.value];
  return Open ? <Open /> : null;
}
