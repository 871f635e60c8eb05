// Users' text on its way to a terminal or a log, shown as the engine's `text_visible` shows it.

const CONTROL_PICTURES = 0x2400;

/** On one line, and with no character that drives a terminal or reorders what follows it. */
export function visible(text: string): string {
  return text.replace(/(?!\t)[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, (character) =>
    character < ' ' ? String.fromCharCode(CONTROL_PICTURES + character.charCodeAt(0)) : '\ufffd',
  );
}

/** The same, but for the line breaks. */
export function visibleLines(text: string): string {
  return text.split('\n').map(visible).join('\n');
}
